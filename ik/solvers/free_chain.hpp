#pragma once

#include <marionette/skeleton.hpp>
#include <marionette/solver.hpp>

namespace marionette::ik {

/// The Jacobian solver's fast path for a search: one position, behind balls that have no limits.
///
/// A ball at r from the tip adds |r|²I - r·rᵀ to J·Jᵀ and turns by r × y, so no Jacobian is ever stored.
class FreeChain {
public:
    explicit FreeChain(const Skeleton& skeleton);

    /// Takes the chain from a pose within limits. False if the problem is of another kind.
    bool read(const Problem& problem, std::span<const Transform> pose);

    /// Returns the iterations spent. The general solver takes over from a miss, so a straight chain or a far target
    /// needs no care here.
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
    std::vector<Bone> bones_; ///< From the base out.
    Quat above_{1, 0, 0, 0};  ///< The orientation of the base's parent.
    Vec3 target_{0};          ///< From the base.
    double length_ = 0;
    double tolerance_ = 0;
};

} // namespace marionette::ik
