// Joints, their limits, poses and forward kinematics.
#pragma once

#include <marionette/geometry.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace marionette {

/// The values that an angle or a slider may take. Unlimited by default; equal ends lock it.
struct Range {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();

    [[nodiscard]] double width() const { return max - min; }
    [[nodiscard]] bool contains(double value) const { return min <= value && value <= max; }
    [[nodiscard]] double clamp(double value) const { return std::clamp(value, min, max); }
};

/// Bounds on the X, Y and Z of `euler_rotation`. They may lie anywhere, also beyond a half turn.
using EulerRanges = std::array<Range, 3>;

/// Bounds on a ball's swing and twist, about the joint's axis.
struct Cone {
    double swing = half_turn; ///< The most radians between the axis and where it points at zero.
    Range twist;
};

/// What IK and the sliders may move. A clip may move anything.
enum class JointKind { fixed, hinge, slider, ball, free };

/// The first `value_count` are used: a hinge's angle, a slider's distance, a ball's X, Y and Z angles, or a free
/// joint's X, Y and Z shift followed by three angles. All apply after the joint's `origin`.
using JointValues = std::array<double, 6>;

/// Two opposite corners, with the edges along the axes.
struct Box {
    Vec3 min{-0.1};
    Vec3 max{0.1};
};

inline constexpr int no_joint = -1;

/// Ties a hinge or slider to another, which is no mimic itself.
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
    std::optional<Box> box;     ///< What to draw for it, in its own frame.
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

/// One or more trees of joints. Parents come before their children, names are unique, axes are of unit length, and
/// rest values are within limits.
class Skeleton {
public:
    Skeleton() = default;

    /// As `add` for each, except that a mimic's source may come later, and that a made-up name never takes one that a
    /// later joint has of its own.
    explicit Skeleton(std::vector<Joint> joints);

    /// Returns the joint's index. With no name it becomes `joint_INDEX`; a name that is taken gets `_2`, `_3`...
    /// Throws std::invalid_argument unless its parent and any joint that it mimics are here already, its axis is not
    /// zero and no range is reversed.
    int add(Joint joint);

    [[nodiscard]] int size() const { return static_cast<int>(joints_.size()); }
    [[nodiscard]] const Joint& operator[](int index) const { return joints_[index]; }
    [[nodiscard]] std::span<const Joint> joints() const { return joints_; }
    [[nodiscard]] std::optional<int> find(std::string_view name) const;

private:
    int append(Joint joint);

    std::vector<Joint> joints_;
    std::map<std::string, int, std::less<>> index_by_name_;
    std::map<std::string, int> copies_by_name_;
};

/// Each joint's transform in its parent's frame, in the skeleton's order.
using Pose = std::vector<Transform>;

[[nodiscard]] Pose rest_pose(const Skeleton& skeleton);

/// Puts each mimic joint where its source takes it. Allocates nothing.
void follow_mimics(const Skeleton& skeleton, std::span<Transform> pose);

/// Each joint's transform in the skeleton's space. Both spans have one for each joint. Allocates nothing.
/// It is not exact below a joint that is mirrored or unevenly scaled; `world_matrices` is.
void forward_kinematics(const Skeleton& skeleton, std::span<const Transform> pose, std::span<Transform> world);

/// The same as matrices, which also hold the shear that a turned child of an unevenly scaled joint has.
void world_matrices(const Skeleton& skeleton, std::span<const Transform> pose, std::span<glm::dmat4> world);
[[nodiscard]] std::vector<glm::dmat4> world_matrices(const Skeleton& skeleton, std::span<const Transform> pose);

/// Whether `ancestor` is the joint's parent, or its parent's, and so on.
[[nodiscard]] bool is_below(const Skeleton& skeleton, int joint, int ancestor);

} // namespace marionette
