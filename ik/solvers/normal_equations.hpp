#pragma once

#include <span>

namespace marionette::ik {

inline constexpr int max_equations = 96;

/// Solves A x = b in place by Cholesky factorisation. `lower` is a column-major square that holds A's lower triangle,
/// and is overwritten. False if A is not positive definite. Allocates nothing.
[[nodiscard]] bool solve_normal_equations(std::span<double> lower, std::span<double> b_then_x);

} // namespace marionette::ik
