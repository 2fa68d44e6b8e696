#include "app/sandbox/figure/avatar.hpp"

#include "app/sandbox/figure/first_person.hpp"
#include "ik/model/primitives.hpp"
#include "ik/model/surface.hpp"
#include "ik/retarget/humanoid.hpp"

namespace marionette::figure {
namespace {

/// A pointed limb from each joint to each child, for a file that is only a skeleton.
void give_bones_shape(Model& model, std::span<const glm::dmat4> frames) {
    constexpr glm::vec3 bone_colour{0.03F, 0.22F, 0.62F};
    for (int joint = 0; joint < model.skeleton.size(); ++joint) {
        const int parent = model.skeleton[joint].parent;
        if (parent == no_joint || model.skeleton[parent].kind == JointKind::fixed) {
            continue;
        }
        const Vec3 tip = glm::inverse(frames[parent]) * frames[joint][3];
        if (const double length = glm::length(tip); std::isnormal(length)) {
            const Transform along{.orientation = shortest_arc({0, 1, 0}, tip), .scale = length * Vec3{0.2, 1, 0.2}};
            model.parts.push_back({parent, ik::transformed(ik::bone_mesh(), matrix_of(along)), bone_colour});
        }
    }
}

} // namespace

Result<Humanoid> as_humanoid(Model model, Dressing dressing) {
    Result<RestingFigure> figure = find_figure(model);
    if (!figure) {
        return Error{figure.error().message + "; name each with --bone BONE=JOINT"};
    }
    if (dressing == Dressing::as_it_is) {
        return Humanoid{std::move(model), std::move(*figure)};
    }
    if (model.parts.empty()) {
        give_bones_shape(model, world_matrices(model.skeleton, rest_pose(model.skeleton)));
    }
    std::erase_if(model.parts, [&](const Part& part) { return ik::is_prop(model, figure->bones, part); });
    return Humanoid{std::move(model), std::move(*figure)};
}

Avatar::Avatar(const Humanoid& humanoid, MeshLibrary& meshes)
    : humanoid_(humanoid), hips_(humanoid.figure.bones.at("hips")), head_(humanoid.figure.bones.at("head")),
      view_(humanoid.model, meshes), retarget_(humanoid.model.skeleton, humanoid.figure, {}),
      first_person_(humanoid.model.skeleton, humanoid.figure, {}),
      resting_(world_matrices(humanoid.model.skeleton, rest_pose(humanoid.model.skeleton))), frames_(resting_.size()) {
    for (int joint = 0; joint < std::ssize(resting_); ++joint) {
        resting_[joint] = glm::mat4_cast(humanoid.figure.upright) * resting_[joint];
        in_head_.push_back(joint == head_ || is_below(humanoid.model.skeleton, joint, head_));
    }
}

void Avatar::fit(const Proportions& wearer) {
    retarget_ = Retarget(humanoid_.model.skeleton, humanoid_.figure, wearer);
    first_person_ = Retarget(humanoid_.model.skeleton, humanoid_.figure, wearer);
}

void Avatar::step_first_person(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers,
                               double seconds) {
    first_person_.step(head, drawn_back(body, setback(head, body)), fingers, seconds);
}

glm::dmat4 Avatar::find_frames(const Retarget& posed) const {
    for (int joint = 0; joint < std::ssize(frames_); ++joint) {
        frames_[joint] = posed.world_from_rest(joint) * resting_[joint];
    }
    return posed.world_from_rest(hips_) * glm::mat4_cast(humanoid_.figure.upright);
}

void Avatar::draw_copy(const Retarget& posed, const glm::dmat4& place, DrawList& list) const {
    const glm::dmat4 hips = find_frames(posed);
    view_.draw(frames_, place, hips, {.skinning = Skinning::dual_quaternion}, list);
}

void Avatar::draw(unsigned cameras, unsigned first_person, DrawList& list) const {
    const glm::dmat4 hips = find_frames(retarget_);
    view_.draw(frames_, glm::dmat4(1), hips, {.skinning = Skinning::dual_quaternion, .cameras = cameras}, list);
    if (first_person == 0) {
        return;
    }
    const glm::dmat4 own_hips = find_frames(first_person_);
    // The head shrinks to a point at its own joint, which closes the neck.
    const glm::dvec4 nape = frames_[head_][3];
    for (std::size_t joint = 0; joint < frames_.size(); ++joint) {
        if (in_head_[joint]) {
            frames_[joint] = {glm::dvec4(0), glm::dvec4(0), glm::dvec4(0), nape};
        }
    }
    view_.draw(frames_, glm::dmat4(1), own_hips, {.skinning = Skinning::dual_quaternion, .cameras = first_person},
               list);
}

} // namespace marionette::figure
