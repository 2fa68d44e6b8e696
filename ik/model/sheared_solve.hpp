#pragma once

#include <marionette/solver.hpp>

namespace marionette::ik {

/// Like `solver.solve`, but positions are solved and measured by `world_pose`, so a non-uniform scale is exact.
Solution solve_with_shear(Solver& solver, const Skeleton& skeleton, const Problem& problem, std::span<Transform> pose);

} // namespace marionette::ik
