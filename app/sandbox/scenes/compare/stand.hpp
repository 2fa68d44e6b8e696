#pragma once

#include "app/sandbox/scene.hpp"
#include "app/sandbox/scenes/compare/solvers.hpp"
#include "app/sandbox/scenes/compare/steps.hpp"

namespace marionette::sandbox::compare {

/// One chain under one solver. Targets are in its own space, where the root is at the origin.
class Stand {
public:
    struct Work {
        int iterations = 0;
        double seconds = 0;
    };

    /// Straight. `solver` is an index into `compared_solvers`.
    Stand(std::size_t solver, int joints);

    void straighten();
    /// Reaches the target with an even bend, which is the same for each iterative solver.
    void bend_to(const Vec3& target);
    /// A new target ends the steps that are under way.
    void aim_at(const Vec3& target);

    /// Runs as many iterations as fit in a frame.
    void solve();
    /// Shows what one more iteration than last time makes of the same start. Unlike single iterations in a row, this
    /// keeps what a solver carries from one to the next, such as momentum.
    void solve_slowly();
    /// One iteration, or the rest of the one that is being stepped through.
    void iterate();
    void step();
    void step_back();

    /// What the solver has done since the last call. An iteration that is stepped through counts at its last step.
    [[nodiscard]] Work take_work();

    [[nodiscard]] std::size_t solver() const { return solver_index_; }
    [[nodiscard]] SolverKind kind() const { return compared_solvers[solver_index_].solver; }
    [[nodiscard]] const Skeleton& chain() const { return chain_; }
    /// The chain, with the last step's construction if there was one.
    [[nodiscard]] const Step& shown() const { return shown_; }

    Clock clock = [] { return 0.0; };

private:
    /// The pose after one more iteration, or after the few that it takes to leave a singularity.
    Pose next_iteration();
    Solution run(int budget, Pose& pose);
    void run_on_shown(int budget);
    void show_pose();
    void forget_progress();
    [[nodiscard]] int frame_budget() const;

    std::size_t solver_index_;
    Skeleton chain_;
    Solver solver_;
    std::vector<int> locked_;
    Vec3 target_{0};
    Step shown_;
    Work work_;
    bool has_settled_ = false; ///< More iterations would not move it.
    Pose slow_start_;
    int slow_budget_ = 0;
    std::vector<Step> steps_; ///< From how the chain stood before the first, to the end of the current iteration.
    std::size_t step_ = 0;    ///< Which of those is shown.
};

} // namespace marionette::sandbox::compare
