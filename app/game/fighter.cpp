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
constexpr double bound_stroke_s = 0.35; // The same, while the sword is still held by the other blade.
constexpr double parry_s = 0.2;

} // namespace

void Fighter::intend(const Intent& intent, double now, const Fighter& other) {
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
    if (can_go_wild_ && is_person()) {
        const Rigid own_from_world{-ik::across(intent.posture.head.position, Vec3{0, 1, 0})};
        wildness_.watch(own_from_world * intent.posture.sword, collides_, own_from_world * other.heart(),
                        other.intent().line.has_value());
    }
    place_hit_boxes();
}

/// Whether the hand no longer points the blade forward.
bool Fighter::is_drawn_back() const {
    return (glm::conjugate(intent_.posture.chest.orientation) * pointing(intent_.posture.sword)).z > -0.15;
}

void Fighter::follow_hand() {
    const Rigid& hand = intent_.posture.sword;
    stuck_s_ = lag() > snap_back_m && !is_knocked_aside() ? stuck_s_ + (is_drawn_back() ? 5 : 1) * tick_s : 0;
    if (stuck_s_ > snap_back_s) {
        sword_ = last_.sword;
        in_body_ = true; // Appearing in a body is no blow.
    }
    const Rigid goal = now_ < held_until_ ? sword_ : is_knocked_aside() ? Rigid{hand.position, knocked_to_} : hand;
    const double gap = travel(sword_, goal, weapons_.length);
    const double most = travel(last_.sword, hand, weapons_.length) + catch_up_speed * tick_s;
    motion_ = {sword_, gap > most ? blend(sword_, goal, most / gap) : goal, weapons_.length};
}

/// A stroke has one outcome. The next can start once this one has slowed or reversed, and a moment has passed.
void Fighter::track_stroke() {
    const Vec3 velocity = hand_velocity(weapons_.length);
    const bool has_stopped = glm::dot(velocity, follow_through_) <= 0 || glm::length(velocity) < slowest_stroke;
    // A parry may flow into its riposte with no stop between them.
    const bool flows_on = stroke_ == Stroke::blocking && since_outcome_s() > parry_s;
    if (stroke_ != Stroke::live && stroke_ != Stroke::stopped && (has_stopped || flows_on)) {
        stroke_ = flows_on ? Stroke::live : Stroke::stopped;
        stroke_began_ = now_;
    }
    if (stroke_ == Stroke::stopped &&
        since_outcome_s() > (lag() < blade_thickness ? shortest_stroke_s : bound_stroke_s)) {
        stroke_ = Stroke::live;
    }
    follow_through_ = velocity;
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
        {sword, intent_.posture.head.position, intent_.posture.off_hand.position, is_wild(), intent_.posture.sword});
}

void Fighter::end_stroke(Stroke stroke) {
    stroke_ = stroke;
    outcome_at_ = stroke_began_ = now_;
}

void Fighter::on_blocked() {
    end_stroke(Stroke::following_through);
    blocked_at_ = now_;
    if (can_go_wild_ && is_person()) {
        wildness_.on_blocked();
    }
}

void Fighter::on_blocking() {
    end_stroke(Stroke::blocking);
    wildness_.on_success();
}

void Fighter::on_hitting(bool riposte, double pause_s) {
    end_stroke(Stroke::following_through);
    held_until_ = now_ + (is_person() ? pause_s : 0);
    if (riposte) {
        wildness_.on_success();
    }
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
    const bool is_new = now_ - std::exchange(touched_at_, now_) > same_touch_s;
    if (is_new) {
        was_touched_at_rest_ = !is_drawn_back() && glm::length(hand_velocity(weapons_.length)) < slowest_stroke;
    }
    return is_new;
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
    return stroke_ == Stroke::live && !is_knocked_aside() && is_new_stroke(hand_history_, now_ - blocked_at_, target);
}

Blow Fighter::blow(double along, const Vec3& target) const {
    if (!is_person()) {
        return {};
    }
    Blow blow = measure_blow(hand_history_, now_ - stroke_began_, along, target);
    blow.commitment *= weapons_.damage == 0 ? 0 : wildness_.composure();
    return blow;
}

std::optional<Cause> Fighter::recent_failure() const {
    constexpr double same_attack_s = 0.4;
    return now_ - failure_.second < same_attack_s ? std::optional(failure_.first) : std::nullopt;
}

} // namespace marionette::game
