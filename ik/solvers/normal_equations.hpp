#pragma once

#include <span>

namespace marionette::ik {

inline constexpr int most_equations = 96;

/// Solves A x = b in place, for a symmetric A of which `lower` holds the lower triangle, column by column in a square.
/// False if A is not positive definite. Spoils `lower`, and allocates nothing.
[[nodiscard]] bool solve_normal_equations(std::span<double> lower, std::span<double> b_then_x);

} // namespace marionette::ik
