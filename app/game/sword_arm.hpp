#pragma once

#include "app/game/skill.hpp"
#include "app/game/weapons.hpp"

namespace marionette::game {

/// How a right-handed fencer holds the sword, in its frame: standing straight with its feet at the origin, facing -Z.
struct Stance {
    Vec3 hand{0};
    double roll = 0; ///< The blade's angle about the forward axis: 0 is up, and positive is to the fencer's left.
    double tilt = 0; ///< The blade's angle from that direction toward straight ahead.
};

inline constexpr Stance ready_stance{{0.24, 1.1, -0.28}, 0.12, 0.22};

/// The direction of a blade with this roll and no tilt.
[[nodiscard]] Vec3 side_at(double roll);
[[nodiscard]] Rigid sword_in(const Stance& stance);

/// The nearest position for the sword hand that is within reach and in front of the body. With `two_handed`, the other
/// hand can reach the hilt too.
[[nodiscard]] Vec3 within_reach(const Vec3& hand, bool two_handed);

/// A stance that moves with limited speed and acceleration.
class SwordArm {
public:
    explicit SwordArm(const Stance& stance) : stance_(stance), last_(stance) {}

    /// One tick toward `goal`, which must be within reach.
    void step(const Stance& goal, const Agility& limits);
    /// Stops at `fraction` of the last step, where its blade met something.
    void stop_at(double fraction);

    [[nodiscard]] const Stance& stance() const { return stance_; }
    [[nodiscard]] bool is_near(const Stance& goal) const;

private:
    Stance stance_;
    Stance last_;
    Vec3 hand_velocity_{0};
    Vec3 turn_velocity_{0}; ///< The rates of roll and tilt in x and y.
};

} // namespace marionette::game
