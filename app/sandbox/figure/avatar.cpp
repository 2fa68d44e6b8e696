#include "app/sandbox/figure/avatar.hpp"

#include "app/scenery/upright.hpp"
#include "ik/body/humanoid.hpp"
#include "ik/model/primitives.hpp"
#include "ik/model/surface.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::figure {
namespace {

/// The centroid of the vertices that are weighted to a hand and its fingers.
std::optional<Vec3> middle_of_hand(const Model& model, const Model& resting, int hand) {
    glm::dvec4 sum(0);
    for (std::size_t index = 0; index < model.parts.size(); ++index) {
        const Part& part = model.parts[index];
        for (std::size_t vertex = 0; part.skin && vertex < part.mesh.positions.size(); ++vertex) {
            for (std::uint32_t i = part.weights.starts[vertex]; i < part.weights.starts[vertex + 1]; ++i) {
                const auto [binding, weight] = part.weights.influences[i];
                const int joint = model.skins[*part.skin][binding].joint;
                if (joint == hand || is_below(model.skeleton, joint, hand)) {
                    sum += glm::dvec4(weight * glm::vec4(resting.parts[index].mesh.positions[vertex], 1));
                }
            }
        }
    }
    return sum.w > 0 ? std::optional(Vec3(sum) / sum.w) : std::nullopt;
}

/// A figure rests standing, so its spine tells which axis is up, whatever its file says.
Quat standing_turn(const Model& model, std::span<const glm::dmat4> frames) {
    const Quat stated = scenery::upright_turn(model);
    const BoneMap named = find_humanoid(model.skeleton, std::vector(frames.size(), Vec3(0)), model.humanoid);
    if (!named.contains("hips") || !named.contains("head")) {
        return stated;
    }
    const Vec3 spine = stated * Vec3(frames[named.at("head")][3] - frames[named.at("hips")][3]);
    const Vec3 size = glm::abs(spine);
    const Vec3 nearest_axis = glm::sign(spine) * Vec3(glm::equal(size, Vec3(std::max({size.x, size.y, size.z}))));
    return shortest_arc(nearest_axis, {0, 1, 0}) * stated;
}

/// If the hands are skinned, an unskinned mesh parented to one is a prop, such as a sword, and is left out.
void put_down_props(Model& model, const BoneMap& bones) {
    std::erase_if(model.parts, [&](const Part& part) {
        return !model.skins.empty() && !part.skin && part.joint != no_joint &&
               (is_below(model.skeleton, part.joint, bones.at("leftHand")) ||
                is_below(model.skeleton, part.joint, bones.at("rightHand")));
    });
}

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

Result<Humanoid> as_humanoid(Model model) {
    const Pose rest = rest_pose(model.skeleton);
    const std::vector<glm::dmat4> frames = world_matrices(model.skeleton, rest);
    const Quat upright = standing_turn(model, frames);
    RestingFigure figure;
    for (const glm::dmat4& frame : frames) {
        figure.places.push_back(upright * Vec3(frame[3]));
    }
    figure.bones = find_humanoid(model.skeleton, figure.places, model.humanoid);
    if (const std::vector<std::string> missing = missing_bones(model.skeleton, figure.bones); !missing.empty()) {
        return Error{
            fmt::format("this is no humanoid, as these bones were not found: {}; name each with --bone BONE=JOINT",
                        fmt::join(missing, ", "))};
    }
    if (figure.places[figure.bones.at("leftUpperArm")] == figure.places[figure.bones.at("rightUpperArm")]) {
        return Error{"this is no humanoid, as leftUpperArm and rightUpperArm are in one place"};
    }
    if (model.parts.empty()) {
        give_bones_shape(model, frames);
    }
    put_down_props(model, figure.bones);
    const Box bounds = scenery::turned_bounds(model, rest, upright);
    figure.floor = bounds.min.y;
    figure.top = bounds.max.y;
    if (const auto foot = figure.bones.find("leftFoot"); foot != figure.bones.end()) {
        // Whatever the meshes do, the sole is a little way under the ankle.
        const double ankle = figure.places[foot->second].y;
        const double shoulder = figure.places[figure.bones.at("leftUpperArm")].y;
        figure.floor = std::min(std::max(figure.floor, ankle - 0.2 * (shoulder - ankle)), ankle);
    }
    const Model resting = bake(model, rest);
    for (std::size_t side = 0; side < 2; ++side) {
        if (const auto middle = middle_of_hand(model, resting, figure.bones.at(ik::bone_name(side, "Hand")))) {
            figure.palms[side] = upright * *middle;
        }
    }
    return Humanoid{std::move(model), std::move(figure), upright};
}

Avatar::Avatar(const Humanoid& humanoid, MeshLibrary& meshes)
    : humanoid_(humanoid), hips_(humanoid.figure.bones.at("hips")), head_(humanoid.figure.bones.at("head")),
      view_(humanoid.model, meshes), retarget_(humanoid.model.skeleton, humanoid.figure, {}),
      resting_(world_matrices(humanoid.model.skeleton, rest_pose(humanoid.model.skeleton))), frames_(resting_.size()) {
    for (int joint = 0; joint < std::ssize(resting_); ++joint) {
        resting_[joint] = glm::mat4_cast(humanoid.upright) * resting_[joint];
        in_head_.push_back(joint == head_ || is_below(humanoid.model.skeleton, joint, head_));
    }
}

void Avatar::fit(const Proportions& wearer) {
    retarget_ = Retarget(humanoid_.model.skeleton, humanoid_.figure, wearer);
}

glm::dmat4 Avatar::find_frames(const Retarget& posed) const {
    for (int joint = 0; joint < std::ssize(frames_); ++joint) {
        frames_[joint] = posed.world_from_rest(joint) * resting_[joint];
    }
    return posed.world_from_rest(hips_) * glm::mat4_cast(humanoid_.upright);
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
    // The head shrinks to a point at its own joint, which closes the neck.
    const glm::dvec4 nape = frames_[head_][3];
    for (std::size_t joint = 0; joint < frames_.size(); ++joint) {
        if (in_head_[joint]) {
            frames_[joint] = {glm::dvec4(0), glm::dvec4(0), glm::dvec4(0), nape};
        }
    }
    view_.draw(frames_, glm::dmat4(1), hips, {.skinning = Skinning::dual_quaternion, .cameras = first_person}, list);
}

} // namespace marionette::figure
