#pragma once

#include "ik/solvers/descent.hpp"

namespace marionette::ik {

/// Cyclic coordinate descent with momentum. An iteration is one sweep over the links.
class Ccd : public Descent {
public:
    explicit Ccd(Linkage& linkage)
        : Descent(linkage), previous_(linkage.spare_states()), current_(linkage.spare_states()) {}

protected:
    void descend(Patience patience) override;

private:
    void coast(double momentum);
    bool try_scaling_bend(double error);

    LinkStates previous_; ///< The last two poses of a descent.
    LinkStates current_;
};

} // namespace marionette::ik
