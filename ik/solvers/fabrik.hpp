#pragma once

#include "ik/solvers/ccd.hpp"

namespace marionette::ik {

/// Forward and backward reaching (Aristidou and Lasenby). An iteration drags the pivots after the targets, from the
/// tips inward, and then turns each joint, within its limits, toward where the next pivots were dragged.
/// Such passes need not converge under limits, so when they stop gaining, CCD's sweeps finish the descent.
class Fabrik : public Ccd {
public:
    explicit Fabrik(Linkage& linkage);

private:
    struct Pivot {
        Vec3 wanted{0};
        double weight = 0; ///< Of the positions that pull on it; zero if none does.
        int first_child = no_link;
        int next_sibling = no_link;
    };

    void descend(Patience patience) override;
    void reach_backward();
    void reach_forward();
    void gather_handles(int mover, int link, int levels_left);

    std::vector<Pivot> pivots_;     ///< For each link.
    std::vector<Effector> handles_; ///< The points that one link steers by.
    LinkStates before_;
};

} // namespace marionette::ik
