#pragma once

#include <marionette/skeleton.hpp>
#include <marionette/solver.hpp>

namespace marionette::ik {

/// The Jacobian solver's fast path for a search for one position, on a chain of ball joints without limits.
///
/// A ball at r from the tip adds |r|²I - r·rᵀ to J·Jᵀ, and rotates by r × y, where y solves the damped system. So the
/// Jacobian is never stored.
class FreeChain {
public:
    explicit FreeChain(const Skeleton& skeleton);

    /// `pose` must be within limits. False for a short chain, any other joint, a scale or a target out of reach.
    bool load(const Problem& problem, std::span<const Transform> pose);

    /// Returns the iterations used. Singular poses need no special care, as the general path takes over from a miss.
    int descend(int budget);

    [[nodiscard]] double tolerance() const { return tolerance_; }
    void store(std::span<Transform> pose) const;

private:
    struct Bone {
        int joint = no_joint;
        Vec3 offset{0};         ///< To the next joint, in this one's frame.
        Quat world{1, 0, 0, 0}; ///< This joint's orientation.
        Vec3 to_tip{0};
    };

    void measure_levers();

    const Skeleton& skeleton_;
    std::vector<char> is_free_;
    std::vector<Bone> bones_;             ///< From the base to the tip.
    Quat parent_orientation_{1, 0, 0, 0}; ///< Of the base's parent.
    Vec3 target_{0};                      ///< Relative to the base.
    double length_ = 0;
    double tolerance_ = 0;
};

} // namespace marionette::ik
