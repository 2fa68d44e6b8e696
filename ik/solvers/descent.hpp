#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette::ik {

/// What the iterative solvers share: ways out of the places where going downhill ends, restarts, and poles.
class Descent {
public:
    explicit Descent(Linkage& linkage)
        : linkage_(linkage), best_(linkage.spare_states()), best_facing_(linkage.spare_states()) {}
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;
    virtual ~Descent() = default;

    /// Leaves the linkage in the closest pose found.
    Effort solve(SolveMode mode, int budget);

protected:
    /// When a descent that has not arrived gives up.
    enum class Patience { while_promising, to_the_bottom };

    /// In chain lengths. A missed target that comes no closer than this leaves the pose alone.
    static constexpr double visible_gain = 1e-9;

    /// Lowers the error within the budget, and leaves everything placed.
    virtual void descend(Patience patience) = 0;
    virtual void use_spare_freedom() { swivel_to_poles(); }

    [[nodiscard]] bool done() const;
    /// Whether one line holds every pivot, the effector and its target. Only rounding would pick a side to bend to.
    [[nodiscard]] bool is_stuck_on_line() const;
    void swivel_to_poles();

    Linkage& linkage_;
    SolveMode mode_ = SolveMode::follow;
    int iterations_ = 0;
    int budget_ = 0;
    LinkStates best_; ///< What to go back to when an attempt fails.

private:
    void try_straightening();
    void aim_root();
    void escape_saddle();
    void bend(double angle);
    void restart_until_reached();
    void restart_for_poles();
    void keep_if_better(double margin);

    LinkStates best_facing_; ///< Of the poses that meet the goals, the one that best faces the poles.
    double best_error_ = 0;
};

} // namespace marionette::ik
