#pragma once

#include <marionette/solver.hpp>

namespace marionette::ik {

/// As `solver.solve`, but positions are met and measured as `world_pose` gives them, even under an uneven scale.
Solution solve_with_shear(Solver& solver, const Skeleton& skeleton, const Problem& problem, std::span<Transform> pose);

} // namespace marionette::ik
