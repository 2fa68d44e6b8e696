#include "app/game/swordplay.hpp"

#include "app/game/swing.hpp"
#include "ik/body/torso.hpp"

#include <utility>

namespace marionette::game {
namespace {

constexpr double jump_speed = 70;    // Metres a second at the tip. Anything faster is a tracking jump.
constexpr double catch_up_speed = 7; // How much faster than the hand a blocked sword returns to it.
constexpr double min_block_speed = 0.8;
constexpr double min_parry_speed = 1.2;
constexpr double fastest_withdrawal = 8;
constexpr double withdrawal_s = 0.8;
constexpr double shortest_swing_s = 0.12;
constexpr double bound_swing_s = 0.35; // The same, while the sword is still held by the other blade.
constexpr double snap_back_m = 0.7;    // A sword this far from the hand for this long snaps back to it,
constexpr double snap_back_s = 0.6;    // and much sooner if the hand is wound up for another cut.
constexpr double same_touch_s = 0.1;

Vec3 velocity_at(const Move& move, double along, double dt) {
    return (move.to * Vec3{0, 0, -along} - move.from * Vec3{0, 0, -along}) / dt;
}

double speed_between(const Move& swept, const Move& other, const Contact& contact, double dt) {
    const double along_other = glm::distance(contact.position, blend(other.from, other.to, contact.fraction).position);
    return glm::distance(velocity_at(swept, contact.along, dt), velocity_at(other, along_other, dt));
}

bool hit_blade_first(const Swept& swept) {
    return swept.blade_contact &&
           (!swept.body_contact || swept.blade_contact->fraction <= swept.body_contact->fraction);
}

/// The player's hit boxes: the head, and a trunk below it.
std::array<Capsule, 2> player_hit_boxes(const Rigid& head) {
    const Vec3 neck = head * ik::neck_in_head;
    const Vec3 skull = head * Vec3{0, 0, 0.07};
    return {{{{skull, neck}, 0.11}, {{neck - Vec3{0, 0.22, 0}, neck - Vec3{0, 0.6, 0}}, 0.17}}};
}

} // namespace

Swordplay::Swordplay(Difficulty difficulty, std::uint64_t seed, const Rigid& place)
    : fencer_(place), opponent_(difficulty, seed) {
    constexpr std::size_t max_in_a_step = 8;
    clashes_.reserve(max_in_a_step);
}

void Swordplay::place_opponent(const Rigid& place) {
    fencer_ = Fencer(place);
    sword_history_.clear();
    started_ = false;
}

std::span<const Clash> Swordplay::step(const PlayerPose& player, OpponentMode mode, SolverKind solver, double dt) {
    clashes_.clear();
    now_ += dt;
    const Move hand{grip_, player.grip};
    grip_ = player.grip;
    const bool jumped = glm::distance(tip_of(hand.from), tip_of(hand.to)) > jump_speed * dt;
    const bool collides = std::exchange(started_, true) && player.steady && !jumped && dt > 0;
    if (!collides) {
        sword_ = grip_;
        hand_history_.clear();
    }
    hand_history_.add({now_, grip_});
    if (!sword_history_.reaches_back_to(now_)) {
        sword_history_.add({now_, sword_, player.head.position});
    }
    if (dt <= 0) {
        return clashes_;
    }
    Move other = opponent_.step(sword_history_, now_, mode, fencer_, dt);
    if (collides) {
        const Move sword = follow_hand(hand, dt);
        track_swing(hand, dt);
        resolve_opponent_attack(player.head, hand, sword, other, dt);
        resolve_player_swing(hand, sword, other, dt);
    }
    fencer_.pose(solver, dt);
    sword_history_.add({now_, sword_, player.head.position});
    return clashes_;
}

Move Swordplay::follow_hand(const Move& hand, double dt) {
    const double gap = travel(sword_, hand.to);
    const double max_travel = travel(hand.from, hand.to) + catch_up_speed * dt;
    const bool drawn_back = glm::dot(pointing(hand.to), glm::normalize(fencer_.chest() - hand.to.position)) < 0.15;
    stuck_s_ = travel(sword_, hand.from) > snap_back_m ? stuck_s_ + (drawn_back ? 5 : 1) * dt : 0;
    if (stuck_s_ > snap_back_s) {
        sword_ = hand.from;
        return hand;
    }
    return {sword_, gap > max_travel ? blend(sword_, hand.to, max_travel / gap) : hand.to};
}

/// A swing has one outcome. The next swing can start once this one has slowed or reversed.
void Swordplay::track_swing(const Move& hand, double dt) {
    const Vec3 velocity = velocity_at(hand, blade_length, dt);
    if (ended_swing_ && (glm::dot(velocity, *ended_swing_) <= 0 || glm::length(velocity) < min_block_speed)) {
        ended_swing_ = Vec3(0);
        if (now_ - last_outcome_ > (travel(sword_, hand.from) < blade_thickness ? shortest_swing_s : bound_swing_s)) {
            ended_swing_.reset();
        }
    } else if (ended_swing_) {
        ended_swing_ = velocity;
    }
}

void Swordplay::end_swing(const Move& hand, const Clash& clash) {
    clashes_.push_back(clash);
    ended_swing_ = tip_of(hand.to) - tip_of(hand.from);
    last_outcome_ = now_;
}

void Swordplay::resolve_opponent_attack(const Rigid& head, const Move& hand, const Move& sword, Move& other,
                                        double dt) {
    if (opponent_.act() != Opponent::Act::cut) {
        attack_landed_ = false;
        return;
    }
    if (attack_landed_) {
        return;
    }
    const Swept swept = sweep(other, sword, player_hit_boxes(head));
    if (swept.blade_contact && hit_blade_first(swept)) {
        const Contact& contact = *swept.blade_contact;
        const Vec3 own = velocity_at(hand, glm::distance(contact.position, sword.to.position), dt);
        const bool parried =
            glm::length(own) > min_parry_speed && glm::dot(own, velocity_at(other, contact.along, dt)) < 0;
        end_swing(hand, {parried ? Clash::Kind::parry : Clash::Kind::block, Fighter::player, contact.position,
                         speed_between(other, hand, contact, dt)});
        last_blade_contact_ = now_;
        opponent_.on_blocked(parried);
        fencer_.stop_at(contact.fraction);
        fencer_.flinch(parried ? 0.35 : 0);
        other.to = fencer_.sword();
    } else if (swept.body_contact) {
        clashes_.push_back({Clash::Kind::hit, Fighter::opponent, swept.body_contact->position,
                            glm::length(velocity_at(other, swept.body_contact->along, dt))});
        attack_landed_ = true;
    }
}

/// A blade being drawn back, for a wind-up or after an outcome, may brush the other without counting as blocked.
bool Swordplay::is_attack(const Move& hand, const Vec3& contact, double dt) const {
    const Vec3 velocity = velocity_at(hand, blade_length, dt);
    const bool closing = glm::dot(velocity, fencer_.chest() - contact) > 0;
    return glm::length(velocity) >= min_block_speed &&
           (closing || (glm::length(velocity) > fastest_withdrawal && now_ - last_outcome_ > withdrawal_s));
}

void Swordplay::resolve_player_swing(const Move& hand, const Move& sword, const Move& other, double dt) {
    const Swept swept = sweep(sword, other, fencer_.hit_boxes());
    sword_ = swept.sword;
    const auto can_score = [&] {
        return !ended_swing_ && is_new_stroke(hand_history_, last_blocked_, now_, fencer_.chest());
    };
    if (swept.blade_contact && hit_blade_first(swept)) {
        const Contact& contact = *swept.blade_contact;
        const double speed = speed_between(hand, other, contact, dt);
        if (can_score() && is_attack(hand, contact.position, dt)) {
            end_swing(hand, {Clash::Kind::block, Fighter::opponent, contact.position, speed});
            last_blocked_ = now_;
        } else if (now_ - last_blade_contact_ > same_touch_s) {
            clashes_.push_back({Clash::Kind::touch, Fighter::opponent, contact.position, speed});
        }
        last_blade_contact_ = now_;
    }
    if (swept.body_contact) {
        const Contact& contact = *swept.body_contact;
        const double speed = glm::length(velocity_at(hand, contact.along, dt));
        if (can_score() && wounds(hand_history_, last_outcome_, now_, contact.along, fencer_.chest())) {
            const bool open = opponent_.act() == Opponent::Act::open;
            end_swing(hand, {open ? Clash::Kind::riposte : Clash::Kind::hit, Fighter::player, contact.position, speed});
            opponent_.on_wounded();
            fencer_.flinch(0.45);
        } else if (!ended_swing_) {
            clashes_.push_back({Clash::Kind::touch, Fighter::player, contact.position, speed});
        }
    }
}

} // namespace marionette::game
