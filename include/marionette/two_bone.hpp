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
    Vec3 pole{0};   ///< The direction that the middle joint should stick out in; any length.
};

/// As wide as a double, so that vector code can write a solution whole.
enum class Reach : std::int64_t { reached, too_far, too_close, invalid_input };

struct LimbSolution {
    Limb limb;
    Reach reach = Reach::invalid_input;
};

/// Brings the tip as near the target as the bones allow; the root and the bones' lengths stay. A pole that is zero or
/// along the line to the target carries the present bend along. Input that is not finite returns `limb` unchanged.
[[nodiscard]] LimbSolution solve_two_bone(const Limb& limb, const LimbGoal& goal) noexcept;

/// The same for many limbs, four at a time where their poles are clear of the line. The spans have one length.
void solve_two_bone(std::span<const Limb> limbs, std::span<const LimbGoal> goals, std::span<LimbSolution> solutions,
                    InstructionSet set = InstructionSet::fastest) noexcept;

/// How far from the root the tip should go, for a target `distance` away and bones that add up to `length`.
/// That is `distance` up to `length - softness`; beyond, it nears `length` with no kink, so the middle joint never
/// snaps straight. Moving the root toward the target by the difference keeps the tip on the target.
[[nodiscard]] double soft_reach(double distance, double length, double softness) noexcept;

} // namespace marionette
