#pragma once

#include "app/game/skill.hpp"
#include "app/game/sweep.hpp"

#include <marionette/body.hpp>

namespace marionette::game {

/// Where a right-handed fencer holds the sword, in their own frame: feet at the origin, facing -Z.
struct Stance {
    Vec3 hand{0};
    double roll = 0; ///< Of the blade about the forward axis, in radians: 0 is up, and positive is to their left.
    double tilt = 0; ///< Of the blade from there toward straight ahead.
};

/// What a forearm can roll to. The blade never takes the short way through the rest.
inline constexpr double least_stance_roll = -1.5;
inline constexpr double most_stance_roll = 3.3;

inline constexpr Stance ready_stance{{0.24, 1.1, -0.28}, 0.12, 0.22};
inline constexpr double fencer_eye_height = 1.64;

/// The side that a blade with this roll and no tilt points to.
[[nodiscard]] Vec3 side_at(double roll);
[[nodiscard]] Rigid sword_in(const Stance& stance);

/// The nearest place that the sword hand can be: within the arm's reach, and in front of the body.
[[nodiscard]] Vec3 within_reach(const Vec3& hand);

/// The opponent's body: a head and two hands that move under caps, with the player's own body solver between them.
class Fencer {
public:
    /// `place` is on the floor.
    explicit Fencer(const Rigid& place);

    /// Moves the sword toward a stance, and gives its motion. `pose` must follow.
    Move wield(const Stance& goal, const Agility& caps, double dt);
    /// Takes back the last `wield` from this share of it on, as the blade has met something.
    void halt(double share);
    /// Toward a place and a facing. A place below the floor is a crouch.
    void walk(const Rigid& goal, double dt);
    /// Throws the head back, or bows it for a negative angle. It recovers by itself.
    void flinch(double radians) { flinch_goal_ = radians; }
    void pose(SolverKind solver, double dt);

    [[nodiscard]] const Rigid& place() const { return place_; }
    [[nodiscard]] const Stance& stance() const { return stance_; }
    [[nodiscard]] const Rigid& sword() const { return sword_; }
    [[nodiscard]] const Rigid& head() const { return head_; }
    [[nodiscard]] const BodyPose& body() const { return pose_; }
    [[nodiscard]] const Proportions& proportions() const { return body_.proportions(); }
    [[nodiscard]] Vec3 chest() const { return pose_.torso * Vec3{0, -0.25, 0}; }
    /// What can be wounded: the head, the trunk, the upper arms and the legs.
    [[nodiscard]] std::span<const Capsule> flesh() const { return flesh_; }

private:
    [[nodiscard]] Rigid sword_grip() const;
    void shape_flesh();

    Rigid place_;
    Vec3 walking_{0};
    Stance stance_ = ready_stance;
    Stance last_stance_ = stance_;
    Vec3 hand_velocity_{0};
    Vec3 turning_{0}; ///< The rates of roll and tilt, and 0.
    Rigid sword_;
    double flinch_ = 0;
    double flinch_goal_ = 0;
    Rigid head_;
    Body body_{{.eye_height = fencer_eye_height}};
    BodyPose pose_;
    std::optional<Vec3> toward_elbow_;
    std::array<Capsule, 7> flesh_;
};

} // namespace marionette::game
