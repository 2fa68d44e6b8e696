#pragma once

#include "ik/skeleton/limits.hpp"
#include "ik/skeleton/transform.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace marionette {

/// What IK and the sliders may move. A clip may move anything.
enum class JointKind { fixed, hinge, slider, ball, free };

/// The first `value_count` are used: a hinge's angle, a slider's distance, a ball's X, Y and Z angles, or a free
/// joint's X, Y and Z shift followed by three angles. All apply after the joint's `origin`.
using JointValues = std::array<double, 6>;

/// In the joint's own frame.
struct Box {
    Vec3 min{-0.1};
    Vec3 max{0.1};
};

inline constexpr int no_joint = -1;

/// Ties a hinge or slider to another, which may come later in the order but is no mimic itself.
struct Mimic {
    int source = no_joint;
    double multiplier = 1;
    double offset = 0;

    [[nodiscard]] double follow(double source_value) const { return multiplier * source_value + offset; }
};

struct Joint {
    std::string name;
    int parent = no_joint;
    JointKind kind = JointKind::fixed;
    Transform origin;         ///< In the parent's frame, with every value zero.
    Vec3 axis{1, 0, 0};       ///< Of a hinge, a slider or a cone, in the joint's own frame.
    EulerRanges limits;       ///< A hinge or slider uses the first. A free joint has none.
    std::optional<Cone> cone; ///< Limits a ball in place of `limits`.
    JointValues rest{};
    std::optional<Box> box;     ///< What to draw for it.
    std::optional<Mimic> mimic; ///< Decides its value, whatever its own limits.
};

[[nodiscard]] std::string_view name_of(JointKind kind);
[[nodiscard]] int value_count(JointKind kind);

/// Whether it is free, or a ball whose limits rule out no rotation.
[[nodiscard]] bool turns_freely(const Joint& joint);

/// The joint's transform in its parent's frame. Limits are not applied.
[[nodiscard]] Transform local_transform(const Joint& joint, const JointValues& values);

/// The values within limits that come nearest to `local`; where several give it, those nearest to `near`.
/// The sign of a hinge's quaternion tells two turns apart, so a range of up to two turns reads back exactly.
[[nodiscard]] JointValues values_of(const Joint& joint, const Transform& local, const JointValues& near);
[[nodiscard]] inline JointValues values_of(const Joint& joint, const Transform& local) {
    return values_of(joint, local, joint.rest);
}

[[nodiscard]] JointValues clamp_to_limits(const Joint& joint, const JointValues& values);

/// Changes only what the joint's kind may move, and nothing at all when that is within limits.
[[nodiscard]] Transform clamp_to_limits(const Joint& joint, const Transform& local);

/// Half way along each range, and the rest value where a range has no ends.
[[nodiscard]] JointValues middle_values(const Joint& joint);

} // namespace marionette
