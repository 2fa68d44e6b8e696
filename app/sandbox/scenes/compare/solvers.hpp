#pragma once

#include <marionette/solver.hpp>

#include <vector>

namespace marionette::sandbox::compare {

struct ComparedSolver {
    SolverKind solver;
    const char* name;
    glm::vec3 colour; ///< Linear. They differ in lightness as well as in hue.
};

/// Those that are chosen stand in this order.
inline constexpr std::array<ComparedSolver, 6> compared_solvers{
    {{SolverKind::analytic, "Analytic", {0.42F, 0.40F, 0.34F}},
     {SolverKind::ccd_textbook, "Textbook CCD", {0.22F, 0.62F, 0.95F}},
     {SolverKind::ccd, "CCD", {0.03F, 0.22F, 0.80F}},
     {SolverKind::fabrik_textbook, "Textbook FABRIK", {0.58F, 0.36F, 0.95F}},
     {SolverKind::fabrik, "FABRIK", {0.62F, 0.10F, 0.42F}},
     {SolverKind::jacobian, "Jacobian", {0.05F, 0.62F, 0.48F}}}};

inline constexpr std::size_t most_stands = 4;

/// One to `most_stands` indices into `compared_solvers`, in the order in which they were chosen.
using Choice = std::vector<std::size_t>;

/// Reads names such as "ccd-textbook, ccd". Throws a Failure that says what is wrong with them.
[[nodiscard]] Choice read_choice(std::string_view names);
[[nodiscard]] std::string names_of(const Choice& choice);

/// With that solver added, in place of the oldest if there is no room, or removed, unless it is the only one.
[[nodiscard]] Choice toggled(Choice choice, std::size_t solver);

} // namespace marionette::sandbox::compare
