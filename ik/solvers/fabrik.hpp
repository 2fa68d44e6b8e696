#pragma once

#include "ik/solvers/ccd.hpp"

namespace marionette::ik {

/// Forward and backward reaching IK (Aristidou and Lasenby). The inward pass drags the pivots toward the targets,
/// starting at the tips; the outward pass rotates each joint, within its limits, toward the dragged pivots. With limits
/// this need not converge, so CCD takes over when progress stalls.
class Fabrik : public Ccd {
public:
    explicit Fabrik(Linkage& linkage);

private:
    struct Pivot {
        Vec3 wanted{0};
        double weight = 0; ///< The total of the position goals below it.
        int first_child = no_link;
        int next_sibling = no_link;
    };

    void descend(StopWhen stop) override;
    void reach_inward();
    void reach_outward();
    void gather_subgoals(int mover, int link, int levels_left);

    std::vector<Pivot> pivots_;      ///< For each link.
    std::vector<Effector> subgoals_; ///< What the current link aims for in the outward pass.
    LinkStates before_;
};

} // namespace marionette::ik
