#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette::ik {

/// A linkage as a lecture draws it: joints in a row, numbered from 0 at the root, with one tip and one target. Joint
/// limits and hinge axes are dealt with here, so that the textbook solvers need only say what should point where.
class TextbookChain {
public:
    explicit TextbookChain(Linkage& linkage);

    /// Takes the linkage's current problem, which must have one end effector.
    void lay_out();

    [[nodiscard]] int joint_count() const { return static_cast<int>(first_links_.size()) - 1; }
    /// Each of a free joint's three translations counts as a joint that slides.
    [[nodiscard]] bool slides(int joint) const { return linkage_.links[first_links_[joint]].motion == Motion::slider; }
    [[nodiscard]] Vec3 target() const { return linkage_.effectors.front().target.position; }
    /// As of the last `forward_kinematics`.
    [[nodiscard]] Vec3 tip() const { return linkage_.effectors.front().current.position; }

    // These two are stale after a joint nearer the root has moved, until `place` or `forward_kinematics`.
    [[nodiscard]] Vec3 pivot(int joint) const { return linkage_.frames[first_links_[joint]].position; }
    /// From its pivot to the next one, or to the tip.
    [[nodiscard]] Vec3 bone(int joint) const;

    /// Turns the joint so that the vector `from`, which it carries, points as nearly along `to` as its axis and its
    /// limits allow. Returns the turned vector.
    Vec3 turn(int joint, const Vec3& from, const Vec3& to);
    /// Slides it by as much of `shift` as its axis and its limits allow. Returns that part.
    Vec3 slide(int joint, const Vec3& shift);

    /// Puts the joint at the end of the bone before it.
    void place(int joint);
    void forward_kinematics() { linkage_.update_all(); }

private:
    /// The frame that its bone is fixed in.
    [[nodiscard]] const Rigid& frame(int joint) const { return linkage_.frames[first_links_[joint + 1] - 1]; }

    Linkage& linkage_;
    std::vector<int> first_links_; ///< Each joint's first link, then the number of links.
};

} // namespace marionette::ik
