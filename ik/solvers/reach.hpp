// Measures a miss, and tells a target that is too far from one that only locks keep an end effector from.
#pragma once

#include <marionette/solver.hpp>

namespace marionette::ik {

/// Whether the skeleton has joints that move, and limits lock them all.
[[nodiscard]] bool is_wholly_locked(const Skeleton& skeleton);

/// Whether the goal's end effector hangs from joints that move, and limits or the problem lock them all.
[[nodiscard]] bool is_wholly_locked(const Skeleton& skeleton, const Problem& problem, const Goal& goal);

/// Whether some joint is locked, and the bones could span the way to every target if none were. `world` is any pose in
/// world space, and `tolerance` a distance.
[[nodiscard]] bool is_in_reach_but_for_locks(const Skeleton& skeleton, const Problem& problem,
                                             std::span<const Transform> world, double tolerance);

/// The largest errors among the goals, for a pose in world space. The status is left for the caller to set.
[[nodiscard]] Solution measure_errors(std::span<const Goal> goals, std::span<const Transform> world);

} // namespace marionette::ik
