#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette {

/// Cyclic coordinate descent with momentum. An iteration is one sweep over the links.
class Ccd {
public:
    explicit Ccd(Linkage& linkage);

    /// Leaves the linkage in the closest pose found.
    Effort solve(SolveMode mode, int budget);

private:
    /// When a descent that has not arrived gives up.
    enum class Patience { while_promising, to_the_bottom };

    [[nodiscard]] bool done() const;
    void descend(Patience patience);
    void coast(double momentum);
    void try_straightening();
    bool try_scaling_bend(double error);
    void escape_saddle();
    void bend(double angle);
    void restart_until_reached();
    void keep_if_better(double margin);
    void swivel_to_poles();

    Linkage& linkage_;
    int iterations_ = 0;
    int budget_ = 0;
    LinkStates previous_; ///< The last two poses of a descent.
    LinkStates current_;
    LinkStates best_; ///< What to go back to when an attempt fails.
    double best_error_ = 0;
};

} // namespace marionette
