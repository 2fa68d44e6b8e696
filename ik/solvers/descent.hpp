#pragma once

#include "ik/solvers/linkage.hpp"

namespace marionette::ik {

/// The base of the iterative solvers: escapes from singular poses and local minima, restarts, and pole vectors.
class Descent {
public:
    explicit Descent(Linkage& linkage)
        : linkage_(linkage), best_(linkage.make_states()), best_for_poles_(linkage.make_states()),
          best_squared_errors_(linkage.effectors.capacity()) {}
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;
    virtual ~Descent() = default;

    /// Leaves the linkage in the closest pose found.
    SolveStats solve(SolveMode mode, Budget budget);

protected:
    /// When `descend` gives up on a goal that it has not reached.
    enum class StopWhen { slow, converged };

    /// In chain lengths. If a missed target gets closer by less than this, the pose is left unchanged.
    static constexpr double min_gain = 1e-9;

    /// Lowers the error within the budget, and leaves all frames up to date.
    virtual void descend(StopWhen stop) = 0;
    virtual void use_null_space() { swivel_to_poles(); }

    [[nodiscard]] bool done() const;
    /// Whether all pivots, the end effector and its target are collinear, so that only rounding could pick a bend.
    [[nodiscard]] bool is_collinear() const;
    void swivel_to_poles();

    Linkage& linkage_;
    SolveMode mode_ = SolveMode::follow;
    int iterations_ = 0;
    int budget_ = 0;
    LinkStates best_; ///< Restored when an attempt fails.

private:
    void try_straightening();
    void aim_root();
    void escape_saddle();
    void bend(double angle);
    void restart_until_reached(int allowance);
    void pursue_near_miss();
    void restart_for_poles();
    void save_best();
    void keep_if_better(double margin);
    void restore_worse_limbs();

    LinkStates best_for_poles_; ///< The solution so far that is nearest to the pole vectors.
    double best_error_ = 0;
    std::vector<double> best_squared_errors_; ///< Of each end effector.
};

} // namespace marionette::ik
