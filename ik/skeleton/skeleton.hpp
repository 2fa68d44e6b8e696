#pragma once

#include "ik/skeleton/joint.hpp"

#include <functional>
#include <map>
#include <span>
#include <vector>

namespace marionette {

/// One or more trees of joints. Parents come before their children, names are unique, axes are of unit length, and
/// rest values are within limits.
class Skeleton {
public:
    Skeleton() = default;

    /// As `add` for each, except that a made-up name never takes one that a later joint has of its own.
    explicit Skeleton(std::vector<Joint> joints);

    /// Returns the joint's index. With no name it becomes `joint_INDEX`; a name that is taken gets `_2`, `_3`...
    /// Its parent must be here already, its axis not zero, and no range reversed.
    int add(Joint joint);

    [[nodiscard]] int size() const { return static_cast<int>(joints_.size()); }
    [[nodiscard]] const Joint& operator[](int index) const { return joints_[index]; }
    [[nodiscard]] std::span<const Joint> joints() const { return joints_; }
    [[nodiscard]] std::optional<int> find(std::string_view name) const;

private:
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
void forward_kinematics(const Skeleton& skeleton, std::span<const Transform> pose, std::span<Transform> world);

} // namespace marionette
