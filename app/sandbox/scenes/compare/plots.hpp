#pragma once

#include <marionette/solver.hpp>

namespace marionette::sandbox::compare {

struct ComparedSolver {
    SolverKind solver;
    const char* name;
    glm::vec3 colour; ///< Linear. They differ in lightness as well as in hue.
};

inline constexpr std::array<ComparedSolver, 4> compared_solvers{
    {{SolverKind::analytic, "Analytic", {0.75F, 0.75F, 0.72F}},
     {SolverKind::ccd, "CCD", {0.03F, 0.22F, 0.80F}},
     {SolverKind::fabrik, "FABRIK", {0.62F, 0.10F, 0.42F}},
     {SolverKind::jacobian, "Jacobian", {0.05F, 0.62F, 0.48F}}}};

/// One solve.
struct Reading {
    double error = 0; ///< Metres.
    double iterations = 0;
    double seconds = 0;
};
using Readings = std::array<Reading, compared_solvers.size()>;

inline constexpr std::size_t history_length = 90;

/// Fills the current ImGui window with plots of each solver's error, iterations and time. `history` is oldest first.
void lay_out_plots(std::span<const Readings> history, bool paused);

/// Draws the solvers' names at the foot of the canvas, for the scene to show.
void draw_solver_labels();

} // namespace marionette::sandbox::compare
