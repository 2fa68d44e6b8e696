#include "app/sandbox/scenes/compare/even_chain.hpp"

#include "ik/skeleton/rotation.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace marionette::sandbox::compare {
namespace {

constexpr double rounding_m = 1e-7;

} // namespace

Skeleton make_even_chain(int joints) {
    const Transform after_a_bone{.position = {0, chain_length / joints, 0}};
    Skeleton chain;
    for (int index = 0; index < joints; ++index) {
        chain.add({.name = fmt::format("joint_{}", index + 1),
                   .parent = index - 1,
                   .kind = JointKind::ball,
                   .origin = index == 0 ? Transform{} : after_a_bone});
    }
    chain.add({.name = fmt::format("joint_{}_end", joints), .parent = joints - 1, .origin = after_a_bone});
    return chain;
}

Frames frames_of(const Skeleton& chain, const Pose& pose) {
    Frames frames(pose.size());
    forward_kinematics(chain, pose, frames);
    return frames;
}

bool is_in_line(const Frames& frames, const Vec3& target) {
    const Vec3 miss = target - frames.back().position;
    return std::ranges::all_of(frames, [&](const Transform& frame) {
        return glm::length(glm::cross(frame.position - target, miss)) <= rounding_m * glm::length(miss);
    });
}

void swivel_into_view(const Skeleton& chain, const Vec3& target, Pose& pose) {
    const Frames frames = frames_of(chain, pose);
    const Vec3 deepest =
        std::ranges::max(frames, {}, [](const Transform& frame) { return std::abs(frame.position.z); }).position;
    if (std::abs(deepest.z) < rounding_m || std::abs(target.z) > rounding_m || glm::length(target) < rounding_m) {
        return;
    }
    const Vec3 line = glm::normalize(target);
    const double angle = ik::angle_about(line, deepest, glm::cross(line, Vec3{0, 0, 1}));
    // Each bone is rolled back about its own length, so that it still shows its broad side.
    const Quat roll = glm::angleAxis(angle, Vec3{0, 1, 0});
    for (std::size_t joint = 0; joint + 1 < pose.size(); ++joint) {
        pose[joint].orientation =
            (joint == 0 ? glm::angleAxis(angle, line) : roll) * pose[joint].orientation * glm::conjugate(roll);
    }
}

} // namespace marionette::sandbox::compare
