#include "app/game/fighter.hpp"

#include "ik/skeleton/rotation.hpp"

#include <utility>

namespace marionette::game {
namespace {

constexpr double catch_up_speed = 7; // How much faster than the hand a sword returns to it, in metres a second.
constexpr double snap_back_m = 0.7;  // A sword this far from the hand for this long snaps back to it,
constexpr double snap_back_s = 0.6;  // and much sooner if the hand is wound up for another cut.
constexpr double knocked_s = 0.5;
constexpr double knocked_rad = 1;

constexpr double slowest_stroke = 0.8;
constexpr double shortest_stroke_s = 0.12;
constexpr double follow_through_s = 0.2;
constexpr double bound_stroke_s = 0.35; // The same, while the sword is still held by the other blade.

constexpr double resting_speed = 1;    // Of the tip. A blade that is slower cools.
constexpr double settling_s = 0.25;    // The speed is smoothed, so that a pause between two strokes is no rest.
constexpr double wild_path_m = 12;     // The tip's path beyond the resting speed that takes it from calm to wild.
constexpr double hand_leverage = 3.2;  // A jab moves the tip no further than the hand, but is as much effort.
constexpr double cooling_rate = 1.6;   // Per second, when quite still.
constexpr double most_wildness = 1.25; // So a second's rest always calms it.
constexpr double calm_wildness = 0.5;
constexpr double defending_share = 0.35; // Under attack, a blade has good reason to move.
constexpr double blocked_heating = 0.15;
constexpr double success_cooling = 0.4;

} // namespace

void Fighter::intend(const Intent& intent, double now, bool is_attacked) {
    now_ = now;
    if (intent.purpose == Purpose::attack && intent_.purpose != Purpose::attack) {
        attack_began_ = now;
    }
    collides_ = intent.continuous && sightings_.size() > 0;
    last_ = collides_ ? intent_.posture : intent.posture;
    intent_ = intent;
    if (!collides_) {
        sword_ = intent.posture.sword;
        hand_history_.clear();
    }
    hand_history_.add(intent.posture.sword);
    follow_hand();
    track_stroke();
    track_wildness(is_attacked);
    place_hit_boxes();
}

void Fighter::follow_hand() {
    const Rigid& hand = intent_.posture.sword;
    const bool drawn_back = (glm::conjugate(intent_.posture.chest.orientation) * pointing(hand)).z > -0.15;
    stuck_s_ = lag() > snap_back_m && !is_knocked_aside() ? stuck_s_ + (drawn_back ? 5 : 1) * tick_s : 0;
    if (stuck_s_ > snap_back_s) {
        sword_ = last_.sword;
        in_body_ = true; // Appearing in a body is no blow.
    }
    const Rigid goal = now_ < held_until_ ? sword_ : is_knocked_aside() ? Rigid{hand.position, knocked_to_} : hand;
    const double gap = travel(sword_, goal, weapons_.length);
    const double most = travel(last_.sword, hand, weapons_.length) + catch_up_speed * tick_s;
    motion_ = {sword_, gap > most ? blend(sword_, goal, most / gap) : goal, weapons_.length};
}

/// A stroke has one outcome. The next can start once this one has slowed or reversed.
void Fighter::track_stroke() {
    const Vec3 velocity = hand_velocity(weapons_.length);
    if (blocking_at_ == outcome_at_ && since_outcome_s() > follow_through_s) {
        ended_stroke_.reset(); // A parry may flow into its riposte with no stop between them.
    } else if (ended_stroke_ && (glm::dot(velocity, *ended_stroke_) <= 0 || glm::length(velocity) < slowest_stroke)) {
        stroke_began_ = *ended_stroke_ == Vec3(0) ? stroke_began_ : now_;
        ended_stroke_ = Vec3(0);
        if (since_outcome_s() > (lag() < blade_thickness ? shortest_stroke_s : bound_stroke_s)) {
            ended_stroke_.reset();
        }
    } else if (ended_stroke_) {
        ended_stroke_ = velocity;
    }
}

void Fighter::track_wildness(bool is_attacked) {
    constexpr double window_s = 8 * tick_s; // Long enough that tracking's jitter is not taken for motion.
    if (!can_go_wild_ || !is_person()) {
        return;
    }
    const Rigid& hand = hand_history_.back(0);
    const Rigid& before = hand_history_.ago(window_s);
    const double speed = std::max(glm::distance(tip_of(hand), tip_of(before)),
                                  hand_leverage * glm::distance(hand.position, before.position)) /
                         window_s;
    recent_speed_ += (speed - recent_speed_) * tick_s / settling_s;
    const double excess = recent_speed_ - resting_speed;
    wildness_ += tick_s * (excess > 0 ? (is_attacked ? defending_share : 1) * excess / wild_path_m
                                      : cooling_rate * std::max(2 * excess, -1.0));
    wildness_ = std::clamp(wildness_, 0.0, most_wildness);
    is_wild_ = wildness_ >= (is_wild_ ? calm_wildness : 1);
}

void Fighter::place_hit_boxes() {
    const Posture& body = intent_.posture;
    hit_boxes_[0] = {{body.head * Vec3{0, 0, 0.07}, body.head * Vec3{0, -0.09, 0.07}}, 0.11};
    hit_boxes_[1] = {{body.chest * Vec3{-0.17, -0.02, 0}, body.chest * Vec3{0.17, -0.02, 0}}, 0.07};
    for (std::size_t side = 0; side < 2; ++side) {
        const double out = side == 0 ? -1 : 1;
        const Vec3 hip = body.hips * Vec3{0.07 * out, 0, 0};
        hit_boxes_[2 + side] = {{body.chest * Vec3{0.065 * out, -0.075, 0}, hip}, 0.12};
        if (body.feet) {
            // A bent knee stands out from the line between the hip and the ankle, toward the toes.
            constexpr double half_leg_m = 0.42;
            const Rigid& foot = (*body.feet)[side];
            const double half_span = std::min(glm::distance(hip, foot.position) / 2, half_leg_m);
            const Vec3 knee = (hip + foot.position) / 2.0 +
                              std::sqrt(half_leg_m * half_leg_m - half_span * half_span) * pointing(foot);
            hit_boxes_[4 + side] = {{hip, knee}, 0.085};
            hit_boxes_[6 + side] = {{knee, foot.position}, 0.06};
        }
    }
    if (weapons_.buckler) {
        shield_ = buckler_bars(body.off_hand);
    }
}

void Fighter::settle(const Rigid& sword, bool in_body) {
    sword_ = sword;
    in_body_ = in_body;
    sightings_.add(
        {sword, intent_.posture.head.position, intent_.posture.off_hand.position, is_wild_, intent_.posture.sword});
}

void Fighter::end_stroke() {
    ended_stroke_ = hand_velocity(weapons_.length);
    outcome_at_ = stroke_began_ = now_;
}

void Fighter::on_blocked() {
    end_stroke();
    blocked_at_ = now_;
    wildness_ += can_go_wild_ && is_person() ? blocked_heating : 0;
}

void Fighter::on_blocking() {
    end_stroke();
    blocking_at_ = now_;
    calm();
}

void Fighter::on_hitting(bool riposte, double pause_s) {
    end_stroke();
    held_until_ = now_ + (is_person() ? pause_s : 0);
    if (riposte) {
        calm();
    }
}

/// A block or a riposte shows that its motion had a point.
void Fighter::calm() {
    wildness_ = is_wild_ ? wildness_ : std::max(wildness_ - success_cooling, 0.0);
}

void Fighter::knock_aside(const Vec3& push) {
    const Vec3 axis = glm::cross(pointing(sword_), push);
    if (is_person() && glm::length(axis) > 0) {
        knocked_to_ = glm::angleAxis(knocked_rad, glm::normalize(axis)) * sword_.orientation;
        knocked_until_ = now_ + knocked_s;
    }
}

bool Fighter::begins_touch() {
    constexpr double same_touch_s = 0.1;
    return now_ - std::exchange(touched_at_, now_) > same_touch_s;
}

Vec3 Fighter::hand_velocity(double along) const {
    return (tip_of(intent_.posture.sword, along) - tip_of(last_.sword, along)) / tick_s;
}

Vec3 Fighter::off_hand_velocity() const {
    return (intent_.posture.off_hand.position - last_.off_hand.position) / tick_s;
}

Posture Fighter::posture_at(double fraction) const {
    Posture posture = interpolate(last_, intent_.posture, fraction);
    posture.sword = blend(motion_.from, sword_, fraction);
    return posture;
}

std::span<const Capsule> Fighter::hit_boxes() const {
    return std::span(hit_boxes_).first(intent_.posture.feet ? 8 : 4);
}

std::span<const Capsule> Fighter::shield() const {
    return std::span(shield_).first(weapons_.buckler ? shield_.size() : 0);
}

bool Fighter::is_stroke_live(const Vec3& target) const {
    if (!is_person()) {
        return intent_.purpose == Purpose::attack && outcome_at_ < attack_began_;
    }
    return !ended_stroke_ && !is_knocked_aside() && is_new_stroke(hand_history_, now_ - blocked_at_, target);
}

Blow Fighter::blow(double along, const Vec3& target) const {
    if (!is_person()) {
        return {};
    }
    Blow blow = measure_blow(hand_history_, now_ - stroke_began_, along, target);
    blow.commitment *= is_wild_ || weapons_.damage == 0 ? 0 : 1;
    return blow;
}

std::optional<Cause> Fighter::recent_failure() const {
    constexpr double same_attack_s = 0.4;
    return now_ - failure_.second < same_attack_s ? std::optional(failure_.first) : std::nullopt;
}

} // namespace marionette::game
