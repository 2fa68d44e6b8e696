#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::editor {

/// Where a skeleton's joints and links lie at rest, in the file's space.
///
/// A link runs from a joint to a place where it has children, so children in one place share a link, and a child in
/// the joint's own place makes none. A fork is a place where several links start, each with a joint of its own. Links
/// that start from one and the same joint are welded: they can only turn together.
class RestLayout {
public:
    /// The skeleton must outlive it.
    explicit RestLayout(const Skeleton& skeleton);

    [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
    [[nodiscard]] const glm::dmat4& frame(int joint) const { return world_[joint]; }
    [[nodiscard]] Vec3 place(int joint) const { return world_[joint][3]; }
    /// For `no_joint`, the roots.
    [[nodiscard]] std::span<const int> children(int joint) const {
        return joint == no_joint ? roots_ : children_[joint];
    }
    /// The diagonal of the box around the joints.
    [[nodiscard]] double size() const { return size_; }

    /// A point, or a unit direction, in a joint's frame. It is unchanged for `no_joint`, or a joint of zero scale.
    [[nodiscard]] Vec3 in_frame_of(int joint, const Vec3& point) const;
    [[nodiscard]] Vec3 direction_in_frame_of(int joint, const Vec3& direction) const;

    [[nodiscard]] bool coincide(int a, int b) const { return glm::distance(place(a), place(b)) <= rounding_; }
    [[nodiscard]] bool is_at_fork(int joint) const;
    /// 0, 1, or 2 for any more. The child `without` is left out.
    [[nodiscard]] int link_count(int joint, int without = no_joint) const;
    /// Whether it is a hinge, slider or ball that moves just one link.
    [[nodiscard]] bool is_link_joint(int joint) const;
    /// Whether `parent` would gain a link if `joint` hung from it.
    [[nodiscard]] bool starts_new_link(int parent, int joint) const;

private:
    const Skeleton& skeleton_;
    std::vector<glm::dmat4> world_;
    std::vector<std::vector<int>> children_;
    std::vector<int> roots_;
    double size_ = 0;
    double rounding_ = 0;
};

/// Whether a drag may move it while the root is fixed: it is a hinge, a slider or a ball.
[[nodiscard]] inline bool is_articulated(const Joint& joint) {
    return joint.kind != JointKind::fixed && joint.kind != JointKind::free;
}

} // namespace marionette::editor
