#pragma once

#include "app/game/clash.hpp"
#include "app/game/posture.hpp"
#include "app/game/weapons.hpp"
#include "app/game/wildness.hpp"

namespace marionette::game {

/// What a controller means by its sword's motion.
enum class Purpose : std::uint8_t {
    undeclared, ///< A person's, which has to be read from the motion.
    guard,      ///< It stops a cut, and wounds nobody.
    parry,      ///< The same, and it leaves the attacker open.
    prepare,    ///< It is drawing back or recovering, and guards only by chance.
    aim,        ///< Its point is in line for a thrust, and can be beaten aside.
    attack
};

/// What a controller asks of its fighter for one tick.
struct Intent {
    Posture posture;
    Purpose purpose = Purpose::undeclared;
    std::optional<Line> line; ///< Of an attack.
    bool after_feint = false;
    bool continuous = true; ///< False when the pose has jumped or is being eased. The blades then touch nothing.
    /// Where it expects the other's tip to be. It rolls with a blow that comes as expected, which then only grazes.
    std::optional<Vec3> expects;
};

/// What can be seen of a fighter at one instant.
struct Sighting {
    Rigid sword;
    Vec3 head{0};
    Vec3 off_hand{0};
    bool wild = false;
    Rigid hand; ///< Where the sword would be, had nothing stopped it.
};

using Sightings = History<Sighting, 1024>;

/// The side of a fight that is the same for a person and for the computer: a body that can be hit, and a sword that
/// follows the hand as far as the other fighter lets it. Times are seconds on the fight's clock.
class Fighter {
public:
    Fighter(const Weapons& weapons, bool can_go_wild) : weapons_(weapons), can_go_wild_(can_go_wild) {}

    /// Starts a tick. `motion` is then the sword's attempt to reach the hand.
    void intend(const Intent& intent, double now, const Fighter& other);
    /// Cuts that motion short.
    void stop_at(double fraction) { motion_.to = blend(motion_.from, motion_.to, fraction); }
    /// Ends the tick, with the sword where the contacts left it.
    void settle(const Rigid& sword, bool in_body);

    // Each of these three is the one outcome of the stroke in progress.
    void on_blocked();
    void on_blocking();
    /// A person's blade then sticks for `pause_s`.
    void on_hitting(bool riposte, double pause_s);
    /// Until then, a hit on it is a riposte.
    void open_for(double seconds) { open_until_ = now_ + seconds; }
    /// Throws a person's blade that way for a moment, in which it neither blocks nor wounds.
    void knock_aside(const Vec3& push);
    /// Remembers a block that failed, as the cause of the hit that follows.
    void note_failure(Cause cause) { failure_ = {cause, now_}; }
    /// Whether this contact is a new one, and not more of the same slide or graze.
    [[nodiscard]] bool begins_touch();
    /// Whether it was still, and on guard, when the present contact began.
    [[nodiscard]] bool was_touched_at_rest() const { return was_touched_at_rest_; }

    [[nodiscard]] const Weapons& weapons() const { return weapons_; }
    [[nodiscard]] const Intent& intent() const { return intent_; }
    [[nodiscard]] bool is_person() const { return intent_.purpose == Purpose::undeclared; }
    [[nodiscard]] bool collides() const { return collides_; }
    [[nodiscard]] const Motion& motion() const { return motion_; }
    /// Of a point on the blade, were it where the hand is.
    [[nodiscard]] Vec3 hand_velocity(double along) const;
    [[nodiscard]] Vec3 off_hand_velocity() const;
    [[nodiscard]] const Rigid& sword() const { return sword_; }
    /// How far the sword has been kept from the hand, at most, in metres.
    [[nodiscard]] double lag() const { return travel(sword_, last_.sword, weapons_.length); }
    [[nodiscard]] bool in_body() const { return in_body_; }
    /// Between the last two ticks, with the sword where it really was.
    [[nodiscard]] Posture posture_at(double fraction) const;
    [[nodiscard]] Vec3 heart() const { return intent_.posture.chest * Vec3{0, -0.125, 0}; }
    [[nodiscard]] std::span<const Capsule> hit_boxes() const;
    [[nodiscard]] std::span<const Capsule> shield() const;
    [[nodiscard]] const Sightings& sightings() const { return sightings_; }

    /// When its declared attack began.
    [[nodiscard]] double attack_began() const { return attack_began_; }
    /// Whether the stroke in progress may still be blocked or land.
    [[nodiscard]] bool is_stroke_live(const Vec3& target) const;
    [[nodiscard]] Blow blow(double along, const Vec3& target) const;
    [[nodiscard]] double since_outcome_s() const { return now_ - outcome_at_; }
    [[nodiscard]] std::optional<Cause> recent_failure() const;
    [[nodiscard]] bool is_open() const { return now_ < open_until_; }
    [[nodiscard]] bool is_knocked_aside() const { return now_ < knocked_until_; }
    [[nodiscard]] double wildness() const { return wildness_.level(); }
    [[nodiscard]] bool is_wild() const { return wildness_.is_wild(); }

private:
    /// Only a live one can have an outcome.
    enum class Stroke : std::uint8_t { live, following_through, blocking, stopped };

    static constexpr double long_ago = -1e9;

    void end_stroke(Stroke stroke);
    [[nodiscard]] bool is_drawn_back() const;
    void follow_hand();
    void track_stroke();
    void place_hit_boxes();

    Weapons weapons_;
    bool can_go_wild_;
    double now_ = 0;
    Intent intent_;
    Posture last_;
    bool collides_ = false;
    Rigid sword_;
    Motion motion_;
    bool in_body_ = true;
    std::array<Capsule, 8> hit_boxes_;
    BucklerBars shield_;
    Sightings sightings_;
    HandHistory hand_history_;

    double attack_began_ = long_ago;
    double outcome_at_ = long_ago;
    double stroke_began_ = long_ago; ///< When the last that had an outcome slowed or reversed.
    double blocked_at_ = long_ago;
    double touched_at_ = long_ago;
    bool was_touched_at_rest_ = false;
    double open_until_ = long_ago;
    double held_until_ = long_ago;
    double knocked_until_ = long_ago;
    Quat knocked_to_{1, 0, 0, 0};
    double stuck_s_ = 0;
    Stroke stroke_ = Stroke::live;
    Vec3 follow_through_{0}; ///< The tip's velocity at the last tick.
    std::pair<Cause, double> failure_{Cause::open_line, long_ago};
    Wildness wildness_;
};

} // namespace marionette::game
