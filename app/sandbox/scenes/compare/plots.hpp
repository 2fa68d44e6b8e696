#pragma once

#include "app/sandbox/charts.hpp"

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

/// The last readings, as the plots show them.
class History {
public:
    History();

    void add(const Readings& readings);
    void clear();

    /// Draws each solver's error, iterations and time, over what `lay_out_plots` gave.
    void draw(Charts& charts, bool paused) const;

private:
    using Decades = std::array<std::array<float, compared_solvers.size()>, Charts::most_plots>;

    void draw_plot(ImDrawList& pen, std::size_t plot, const Rect& area, bool paused) const;

    std::vector<Decades> decades_; ///< Logarithms, by plot and solver. Oldest first.
    Readings last_{};
    std::size_t changes_ = 0;
};

/// Fills the current ImGui window with the plots' titles and scales.
void lay_out_plots();

/// Draws the solvers' names at the foot of the canvas, for the scene to show.
void draw_solver_labels();

} // namespace marionette::sandbox::compare
