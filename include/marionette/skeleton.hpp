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

/// The limits of an angle or a slider. Unlimited by default; equal ends lock it.
struct Range {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();

    [[nodiscard]] double width() const { return max - min; }
    [[nodiscard]] bool contains(double value) const { return min <= value && value <= max; }
    [[nodiscard]] double clamp(double value) const { return std::clamp(value, min, max); }
};

/// Limits on the X, Y and Z angles of `euler_rotation`. They may extend beyond ±pi.
using EulerRanges = std::array<Range, 3>;

/// Swing-twist limits for a ball joint, about the joint's axis.
struct Cone {
    double swing = half_turn; ///< The largest angle between the axis and its direction in the zero pose.
    Range twist;
};

/// The degrees of freedom that IK and the user may move. A clip is not bound by them.
enum class JointKind { fixed, hinge, slider, ball, free };

/// The first `value_count` are used: a hinge's angle, a slider's distance, a ball's X, Y and Z angles, or a free
/// joint's X, Y and Z translation followed by three angles. All apply after the joint's `origin`.
using JointValues = std::array<double, 6>;

/// An axis-aligned box.
struct Box {
    Vec3 min{-0.1};
    Vec3 max{0.1};
};

inline constexpr int no_joint = -1;

/// Makes a hinge or slider follow another joint, as in URDF. The source must not be a mimic itself.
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
    std::optional<Mimic> mimic; ///< Sets the joint's value, overriding its own limits.
    /// Of a hinge or slider, in radians or units a second, and above zero. Only a `Controller` obeys it.
    std::optional<double> max_speed;
};

[[nodiscard]] std::string_view name_of(JointKind kind);
[[nodiscard]] int value_count(JointKind kind);

/// Whether the joint is free, or is a ball whose limits allow every rotation.
[[nodiscard]] bool turns_freely(const Joint& joint);

/// The joint's transform in its parent's frame. Limits are not applied.
[[nodiscard]] Transform local_transform(const Joint& joint, const JointValues& values);

/// The inverse of `local_transform`: the values within limits that come nearest to `local`. Ties go to those nearest to
/// `near`. A hinge's quaternion changes sign with each full turn, so a range of up to two turns reads back exactly.
[[nodiscard]] JointValues values_of(const Joint& joint, const Transform& local, const JointValues& near);
[[nodiscard]] inline JointValues values_of(const Joint& joint, const Transform& local) {
    return values_of(joint, local, joint.rest);
}

[[nodiscard]] JointValues clamp_to_limits(const Joint& joint, const JointValues& values);

/// Changes only the joint's degrees of freedom, and returns `local` bit for bit if they are within limits.
[[nodiscard]] Transform clamp_to_limits(const Joint& joint, const Transform& local);

/// The midpoint of each range, or the rest value for an unbounded one.
[[nodiscard]] JointValues middle_values(const Joint& joint);

/// One or more trees of joints. Parents come before their children, names are unique, axes are of unit length, and
/// rest values are within limits.
class Skeleton {
public:
    Skeleton() = default;

    /// Like `add` for each joint, except that a mimic's source may come later in the list, and that generated names
    /// avoid the names of later joints.
    explicit Skeleton(std::vector<Joint> joints);

    /// Returns the joint's index. With no name it becomes `joint_INDEX`; a duplicate name gets `_2`, `_3`... Throws
    /// std::invalid_argument if its parent or mimic source is not added yet, its axis is zero or a range is reversed.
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

/// Sets each mimic joint from its source. Allocates nothing.
void follow_mimics(const Skeleton& skeleton, std::span<Transform> pose);

/// Each joint's transform in the skeleton's space. Both spans have an entry for each joint. Allocates nothing. It is
/// not exact below a mirrored or non-uniformly scaled joint; `world_matrices` is.
void forward_kinematics(const Skeleton& skeleton, std::span<const Transform> pose, std::span<Transform> world);

/// Forward kinematics as matrices, which include the shear of a rotated child under a non-uniform scale.
void world_matrices(const Skeleton& skeleton, std::span<const Transform> pose, std::span<glm::dmat4> world);
[[nodiscard]] std::vector<glm::dmat4> world_matrices(const Skeleton& skeleton, std::span<const Transform> pose);

/// Whether `joint` is a descendant of `ancestor`. A joint is not below itself.
[[nodiscard]] bool is_below(const Skeleton& skeleton, int joint, int ancestor);

} // namespace marionette
