#pragma once

#include "app/game/skill.hpp"
#include "app/game/sweep.hpp"

#include <marionette/body.hpp>

namespace marionette::game {

/// How a right-handed fencer holds the sword, in the fencer's frame: feet at the origin, facing -Z.
struct Stance {
    Vec3 hand{0};
    double roll = 0; ///< The blade's angle about the forward axis: 0 is up, and positive is to the fencer's left.
    double tilt = 0; ///< The blade's angle from that direction toward straight ahead.
};

/// A forearm's range of roll. The blade never cuts across the gap between its ends.
inline constexpr double min_stance_roll = -1.5;
inline constexpr double max_stance_roll = 3.3;

inline constexpr Stance ready_stance{{0.24, 1.1, -0.28}, 0.12, 0.22};
inline constexpr double fencer_eye_height = 1.64;

/// The direction of a blade with this roll and no tilt.
[[nodiscard]] Vec3 side_at(double roll);
[[nodiscard]] Rigid sword_in(const Stance& stance);

/// The nearest position for the sword hand that is within reach and in front of the body.
[[nodiscard]] Vec3 within_reach(const Vec3& hand);

/// The opponent's body: a head and two hands with limited speeds, posed by the same Body solver as the player.
class Fencer {
public:
    /// `place` is on the floor.
    explicit Fencer(const Rigid& place);

    /// Moves the sword toward a stance, and returns its motion. Call `pose` afterwards.
    Move wield(const Stance& goal, const Agility& limits, double dt);
    /// Stops the sword at `fraction` of the last `wield`, where its blade hit something.
    void stop_at(double fraction);
    /// Walks toward a position and heading. A position below the floor means a crouch.
    void walk(const Rigid& goal, double dt);
    /// Tilts the head back, or forward for a negative angle. It recovers by itself.
    void flinch(double radians) { flinch_goal_ = radians; }
    void pose(SolverKind solver, double dt);

    [[nodiscard]] const Rigid& place() const { return place_; }
    [[nodiscard]] const Stance& stance() const { return stance_; }
    [[nodiscard]] const Rigid& sword() const { return sword_; }
    [[nodiscard]] const Rigid& head() const { return head_; }
    [[nodiscard]] const BodyPose& body() const { return pose_; }
    [[nodiscard]] const Proportions& proportions() const { return body_.proportions(); }
    [[nodiscard]] Vec3 chest() const { return pose_.torso * Vec3{0, -0.25, 0}; }
    /// The head, the trunk, the upper arms and the legs.
    [[nodiscard]] std::span<const Capsule> hit_boxes() const { return hit_boxes_; }

private:
    [[nodiscard]] Rigid sword_grip() const;
    void update_hit_boxes();

    Rigid place_;
    Vec3 walk_velocity_{0};
    Stance stance_ = ready_stance;
    Stance last_stance_ = stance_;
    Vec3 hand_velocity_{0};
    Vec3 turn_velocity_{0}; ///< The rates of roll and tilt in x and y.
    Rigid sword_;
    double flinch_ = 0;
    double flinch_goal_ = 0;
    Rigid head_;
    Body body_{{.eye_height = fencer_eye_height}};
    BodyPose pose_;
    std::optional<Vec3> toward_elbow_;
    std::array<Capsule, 7> hit_boxes_;
};

} // namespace marionette::game
