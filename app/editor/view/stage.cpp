#include "app/editor/view/stage.hpp"

#include "app/scenery/floor_shadows.hpp"
#include "ik/body/heading.hpp"

#include <marionette/model.hpp>

namespace marionette::editor {

constexpr glm::vec3 floor_colour{0.040F, 0.047F, 0.062F};
constexpr glm::vec3 backdrop_colour{0.0152F, 0.0194F, 0.0296F};
constexpr double backdrop_distance_m = 57; // Just inside the far plane.
constexpr double floor_size_m = 120;

void Stage::add_meshes(const Document& document, std::span<const glm::dmat4> world, const glm::dmat4& stage_from_model,
                       std::optional<int> weights_of) {
    if (shown_ != document.shapes) {
        view_.emplace(document.shapes, meshes_);
    }
    if (shown_ != document.shapes || rig_ != document.rig) {
        bind_offsets_ = bind_offsets(document);
    }
    shown_ = document.shapes;
    rig_ = document.rig;
    const std::vector<int>& joint_map = rig_->joint_map;
    std::vector<glm::dmat4> frames(bind_offsets_.size());
    for (std::size_t joint = 0; joint < frames.size(); ++joint) {
        frames[joint] = world[joint_map[joint]] * bind_offsets_[joint];
    }
    if (weights_of) {
        weights_of = std::find(joint_map.begin(), joint_map.end(), *weights_of) - joint_map.begin();
    }
    view_->draw(frames, stage_from_model, glm::dmat4(1), {.weights_of = weights_of}, list_);
}

void Stage::arrange(const Document& document, const Pose& pose, const Viewpoint& viewpoint,
                    const Projection& projection, std::optional<int> weights_of) {
    list_.clear();
    const Skeleton& skeleton = document.skeleton();
    const bool has_meshes = !document.shapes->parts.empty();
    if (viewpoint.flat && !has_meshes) {
        return;
    }
    const std::vector<glm::dmat4> world = world_matrices(skeleton, pose);
    const glm::dmat4 stage_from_model = matrix_of(viewpoint.stage_from_model);
    if (has_meshes) {
        add_meshes(document, world, stage_from_model, weights_of);
    }
    for (int joint = 0; !has_meshes && joint < skeleton.size(); ++joint) {
        if (const int parent = skeleton[joint].parent; parent != no_joint && world[parent][3] != world[joint][3]) {
            const Vec3 start = stage_from_model * world[parent][3];
            list_.items.push_back(shapes_.bone({start}, Vec3(stage_from_model * world[joint][3]) - start, {}));
            list_.items.back().cameras = seen_by::light;
        }
    }
    list_.shadow_centre = {0, 0.8F, 0};
    list_.shadow_radius = 2.2F;
    if (!viewpoint.flat) {
        scenery::add_contact_shadows(meshes_, shapes_, list_);
        list_.items.push_back(shapes_.sheet({.orientation = ik::pitched(-half_turn / 2)}, {floor_size_m, floor_size_m},
                                            floor_colour, Shading::floor));
    }
    const Rigid backdrop = projection.camera({}).pose * Rigid{{0, 0, -backdrop_distance_m}};
    list_.items.push_back(shapes_.sheet(backdrop, {500, 500}, backdrop_colour, Shading::glowing));
}

} // namespace marionette::editor
