#include "app/sandbox/rig/posed_model.hpp"

#include <algorithm>

namespace marionette::sandbox {

void PosedModel::step(const Skeleton& skeleton, const Pose& pose, const Transform& placement, double dt,
                      const Clip* clip, double time) {
    motion_.step_face(dt, clip, time);
    if (motion_.has_springs()) {
        world_matrices(skeleton, pose, world_);
        const glm::dmat4 place = matrix_of(placement);
        std::ranges::transform(world_, world_.begin(), [&](const glm::dmat4& frame) { return place * frame; });
        motion_.step_springs(world_, placement, dt);
    }
}

std::span<DrawItem> PosedModel::draw(const Skeleton& skeleton, const Pose& pose, const Transform& placement,
                                     DrawList& list) const {
    const std::size_t first = list.items.size();
    world_matrices(skeleton, pose, world_);
    motion_.constrain(world_, {1, 0, 0, 0});
    motion_.swing(world_);
    view_.draw(world_, matrix_of(placement), glm::dmat4(1), {.morph_weights = motion_.morph_weights()}, list);
    return std::span(list.items).subspan(first);
}

} // namespace marionette::sandbox
