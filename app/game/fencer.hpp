#pragma once

#include "app/game/footwork.hpp"
#include "app/game/posture.hpp"
#include "app/game/servo.hpp"
#include "app/game/sword_arm.hpp"

namespace marionette::game {

inline constexpr double fencer_eye_height = 1.64;
/// From the sword's grip to the other hand's, on a two-handed hilt.
inline constexpr Vec3 second_fist{0, 0, 0.11};
inline constexpr Vec3 ready_buckler{-0.2, 1.22, -0.36};

/// What a fencer is asked to do with its body.
struct Carriage {
    Stance stance = ready_stance;
    Agility agility;
    Vec3 buckler = ready_buckler; ///< In the stance's frame.
    Rigid place;                  ///< On the floor.
    double walking_speed = 1.1;
    double crouch_m = 0;
    double lunge_m = 0; ///< How far its hips go forward, while the rear foot stays.
    bool fallen = false;
};

/// The body that the computer moves: a trunk on two stepping feet, and arms with limited speeds. It gives the poses of
/// its head, hands, chest, hips and feet, as a tracked person would.
class Fencer {
public:
    /// `place` is on the floor. A `rooted` one stands square and straight, and never moves its feet.
    Fencer(const Rigid& place, const Weapons& weapons, bool rooted);

    /// One tick.
    void step(const Carriage& goal);
    /// Teleports it, in the midst of whatever it is doing.
    void put_at(const Rigid& place);
    void stop_sword_at(double fraction) { arm_.stop_at(fraction); }
    /// Recoils from a blow at `position` that travels along `direction`. A `force` of 1 is a solid hit.
    void recoil(const Vec3& position, const Vec3& direction, double force);
    /// Is driven back and along the last blow, and steps to keep its feet.
    void stagger();

    [[nodiscard]] const Rigid& place() const { return place_; }
    /// The frame of its stance, which moves with its shoulders.
    [[nodiscard]] const Rigid& frame() const { return frame_; }
    [[nodiscard]] const Footwork& footwork() const { return footwork_; }
    [[nodiscard]] const SwordArm& arm() const { return arm_; }
    [[nodiscard]] const Posture& posture() const { return posture_; }
    [[nodiscard]] double lunge_m() const { return lowered_.z; }
    /// From 0 on its feet to 1 on its back.
    [[nodiscard]] double fall() const { return fall_; }

private:
    void walk(const Carriage& goal);
    [[nodiscard]] std::array<Rigid, 2> footing(double lunge_m) const;
    void pose();
    [[nodiscard]] double highest_hips(const Rigid& hips) const;
    [[nodiscard]] Rigid off_hand() const;

    Weapons weapons_;
    bool is_rooted_;
    Rigid place_;
    Vec3 velocity_{0};
    Vec3 shove_{0};   ///< The velocity of a stagger, which dies away.
    Vec3 lowered_{0}; ///< The crouch in y, and the lunge in z.
    Vec3 lowering_{0};
    Footwork footwork_;
    SwordArm arm_;
    Vec3 buckler_ = ready_buckler;
    Vec3 buckler_velocity_{0};
    Spring trunk_; ///< These three are rotation vectors or directions in its own frame.
    Spring neck_;
    Vec3 last_blow_{0, 0, 1};
    double fall_ = 0;
    double fall_heading_ = 0;
    Rigid frame_;
    Posture posture_;
};

} // namespace marionette::game
