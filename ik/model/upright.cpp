#include "ik/model/upright.hpp"

#include "ik/skin/triangle_tree.hpp"

#include <cctype>

namespace marionette::ik {
namespace {

bool has_word(std::string_view name, std::string_view lower_case) {
    return !std::ranges::search(name, lower_case, {}, [](unsigned char letter) {
                return std::tolower(letter);
            }).empty();
}

/// From the feet to the head, if joints are named so.
std::optional<Vec3> body_line(const Skeleton& skeleton, const Pose& pose) {
    Pose frames(pose.size());
    forward_kinematics(skeleton, pose, frames);
    const auto mean_of = [&](std::initializer_list<std::string_view> words) -> std::optional<Vec3> {
        glm::dvec4 sum(0);
        for (int joint = 0; joint < skeleton.size(); ++joint) {
            const std::string& name = skeleton[joint].name;
            for (const std::string_view word : words) {
                sum += has_word(name, word) ? glm::dvec4(frames[joint].position, 1) : glm::dvec4(0);
            }
        }
        return sum.w > 0 ? std::optional(Vec3(sum) / sum.w) : std::nullopt;
    };
    const std::optional<Vec3> head = mean_of({"head"});
    const std::optional<Vec3> feet = mean_of({"foot", "ankle"});
    return head && feet ? std::optional(*head - *feet) : std::nullopt;
}

/// Checks the rest pose and the clip's first frame, so that a figure that merely lies down is not taken for Z-up.
bool stands_along_z(const Model& model) {
    Pose pose = rest_pose(model.skeleton);
    const auto along_z = [&] {
        const std::optional<Vec3> line = body_line(model.skeleton, pose);
        return line && line->z > 3 * std::hypot(line->x, line->y);
    };
    if (!along_z()) {
        return false;
    }
    if (!model.clips.empty()) {
        sample(model.clips.front(), model.skeleton, model.clips.front().start, pose);
    }
    return along_z();
}

} // namespace

Quat upright_turn(const Model& model) {
    return shortest_arc(stands_along_z(model) ? Vec3{0, 0, 1} : model.up, {0, 1, 0});
}

Box turned_bounds(const Model& model, const Pose& pose, const Quat& turn) {
    std::vector<Vec3> points;
    for (const Part& part : bake(model, pose).parts) {
        for (const glm::vec3& position : part.mesh.positions) {
            points.push_back(turn * Vec3(position));
        }
    }
    if (!points.empty()) {
        return bounds_of(points);
    }
    Pose frames(pose.size());
    forward_kinematics(model.skeleton, pose, frames);
    for (int joint = 0; joint < model.skeleton.size(); ++joint) {
        const Box box = model.skeleton[joint].box.value_or(Box{Vec3(0), Vec3(0)});
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::bvec3 high{(corner & 1U) != 0, (corner & 2U) != 0, (corner & 4U) != 0};
            points.push_back(turn * (frames[joint] * Transform{glm::mix(box.min, box.max, high)}).position);
        }
    }
    return points.empty() ? Box{} : bounds_of(points);
}

Quat presenting_turn(const Model& model, const Pose& pose) {
    const Quat upright = upright_turn(model);
    const auto left = model.humanoid.find("leftUpperArm");
    const auto right = model.humanoid.find("rightUpperArm");
    if (left == model.humanoid.end() || right == model.humanoid.end()) {
        return upright;
    }
    const std::vector<glm::dmat4> frames = world_matrices(model.skeleton, pose);
    const Vec3 leftward = upright * Vec3(frames[left->second][3] - frames[right->second][3]);
    return leftward.x < 0 ? glm::angleAxis(half_turn, Vec3{0, 1, 0}) * upright : upright;
}

} // namespace marionette::ik
