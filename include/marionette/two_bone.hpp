// An arm or a leg in closed form, from three points and with no skeleton.
#pragma once

#include <marionette/solver.hpp>

#include <cstdint>

namespace marionette {

/// Joint positions of an arm or leg, all in one space.
struct Limb {
    Vec3 root{0};
    Vec3 middle{0};
    Vec3 tip{0};
};

struct LimbGoal {
    Vec3 target{0}; ///< Where the tip should go, in the limb's space.
    Vec3 pole{0};   ///< Pole vector: where the middle joint should point. Any length.
};

/// As wide as a double, so that SIMD code can write a whole LimbSolution.
enum class Reach : std::int64_t { reached, too_far, too_close, invalid_input };

struct LimbSolution {
    Limb limb;
    Reach reach = Reach::invalid_input;
};

/// Brings the tip as near the target as the bones allow, keeping the root and the bone lengths. With a pole that is
/// zero or along the line to the target, the limb keeps its bend direction. Non-finite input returns `limb` unchanged.
[[nodiscard]] LimbSolution solve_two_bone(const Limb& limb, const LimbGoal& goal) noexcept;

/// Solves many limbs, four at a time with SIMD unless one is degenerate. The spans must have the same length.
void solve_two_bone(std::span<const Limb> limbs, std::span<const LimbGoal> goals, std::span<LimbSolution> solutions,
                    InstructionSet set = InstructionSet::fastest) noexcept;

/// Soft IK: how far from the root to put the tip, for a target `distance` away and bones that add up to `length`. The
/// result is `distance` up to `length - softness`, then approaches `length` smoothly, so the middle joint never snaps
/// straight. To keep the tip on the target, move the root toward it by the difference.
[[nodiscard]] double soft_reach(double distance, double length, double softness) noexcept;

} // namespace marionette
