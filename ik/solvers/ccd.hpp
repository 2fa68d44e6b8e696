#pragma once

#include "ik/solvers/descent.hpp"

namespace marionette::ik {

/// Cyclic coordinate descent with momentum. An iteration is one sweep over the links.
class Ccd : public Descent {
public:
    explicit Ccd(Linkage& linkage)
        : Descent(linkage), previous_(linkage.make_states()), current_(linkage.make_states()) {}

protected:
    void descend(StopWhen stop) override;

private:
    void apply_momentum(double momentum);
    bool try_scaling_bend(double error);

    LinkStates previous_; ///< The last two accepted poses, for the momentum.
    LinkStates current_;
};

} // namespace marionette::ik
