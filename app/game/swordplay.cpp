#include "app/game/swordplay.hpp"

#include "app/game/swing.hpp"
#include "ik/body/torso.hpp"

#include <algorithm>
#include <utility>

namespace marionette::game {
namespace {

constexpr double jump_speed = 70;    // Metres a second at the tip. No arm is so fast, so the pose has jumped.
constexpr double catch_up_speed = 7; // Of a sword that was held back, over the hand's own.
constexpr double least_block_speed = 0.8;
constexpr double least_parry_speed = 1.2;
constexpr double fastest_withdrawal = 8;
constexpr double withdrawal_s = 0.8;
constexpr double shortest_swing_s = 0.12;
constexpr double bound_swing_s = 0.35; // For one whose sword is still held back.
constexpr double torn_away_m = 0.7;    // A sword that stays this far from the hand for this long goes back to it,
constexpr double torn_away_s = 0.6;    // and much sooner if the hand is wound up for another cut.
constexpr double same_touch_s = 0.1;

Vec3 velocity_at(const Move& move, double along, double dt) {
    return (move.to * Vec3{0, 0, -along} - move.from * Vec3{0, 0, -along}) / dt;
}

double speed_between(const Move& swept, const Move& other, const Contact& contact, double dt) {
    const double along_other = glm::distance(contact.position, blend(other.from, other.to, contact.share).position);
    return glm::distance(velocity_at(swept, contact.along, dt), velocity_at(other, along_other, dt));
}

bool steel_came_first(const Swept& swept) {
    return swept.steel && (!swept.flesh || swept.steel->share <= swept.flesh->share);
}

/// A head, and a trunk that hangs from it.
std::array<Capsule, 2> flesh_under(const Rigid& head) {
    const Vec3 neck = head * ik::neck_in_head;
    const Vec3 skull = head * Vec3{0, 0, 0.07};
    return {{{{skull, neck}, 0.11}, {{neck - Vec3{0, 0.22, 0}, neck - Vec3{0, 0.6, 0}}, 0.17}}};
}

} // namespace

Swordplay::Swordplay(Difficulty difficulty, std::uint64_t seed, const Rigid& place)
    : fencer_(place), opponent_(difficulty, seed) {
    constexpr std::size_t most_in_a_step = 8;
    clashes_.reserve(most_in_a_step);
}

void Swordplay::place_opponent(const Rigid& place) {
    fencer_ = Fencer(place);
    seen_.clear();
    started_ = false;
}

std::span<const Clash> Swordplay::step(const PlayerPose& player, Conduct conduct, SolverKind solver, double dt) {
    clashes_.clear();
    now_ += dt;
    const Move hand{grip_, player.grip};
    grip_ = player.grip;
    const bool jumped = glm::distance(tip_of(hand.from), tip_of(hand.to)) > jump_speed * dt;
    const bool solid = std::exchange(started_, true) && player.steady && !jumped && dt > 0;
    if (!solid) {
        sword_ = grip_;
        hand_.clear();
    }
    hand_.add({now_, grip_});
    if (!seen_.reaches_back_to(now_)) {
        seen_.add({now_, sword_, player.head.position});
    }
    if (dt <= 0) {
        return clashes_;
    }
    Move other = opponent_.step(seen_, now_, conduct, fencer_, dt);
    if (solid) {
        const Move sword = pursue(hand, dt);
        follow_swing(hand, dt);
        meet_attack(player.head, hand, sword, other, dt);
        meet_swing(hand, sword, other, dt);
    }
    fencer_.pose(solver, dt);
    seen_.add({now_, sword_, player.head.position});
    return clashes_;
}

Move Swordplay::pursue(const Move& hand, double dt) {
    const double gap = travel(sword_, hand.to);
    const double most = travel(hand.from, hand.to) + catch_up_speed * dt;
    const bool drawn_back = glm::dot(pointing(hand.to), glm::normalize(fencer_.chest() - hand.to.position)) < 0.15;
    stuck_s_ = travel(sword_, hand.from) > torn_away_m ? stuck_s_ + (drawn_back ? 5 : 1) * dt : 0;
    if (stuck_s_ > torn_away_s) {
        sword_ = hand.from;
        return hand;
    }
    return {sword_, gap > most ? blend(sword_, hand.to, most / gap) : hand.to};
}

/// A swing is over once it has slowed or turned back.
void Swordplay::follow_swing(const Move& hand, double dt) {
    const Vec3 velocity = velocity_at(hand, blade_length, dt);
    if (spent_ && (glm::dot(velocity, *spent_) <= 0 || glm::length(velocity) < least_block_speed)) {
        spent_ = Vec3(0);
        if (now_ - last_outcome_ > (travel(sword_, hand.from) < blade_thickness ? shortest_swing_s : bound_swing_s)) {
            spent_.reset();
        }
    } else if (spent_) {
        spent_ = velocity;
    }
}

void Swordplay::spend_swing(const Move& hand, const Clash& clash) {
    clashes_.push_back(clash);
    spent_ = tip_of(hand.to) - tip_of(hand.from);
    last_outcome_ = now_;
}

void Swordplay::meet_attack(const Rigid& head, const Move& hand, const Move& sword, Move& other, double dt) {
    if (opponent_.act() != Opponent::Act::cut) {
        attack_landed_ = false;
        return;
    }
    if (attack_landed_) {
        return;
    }
    const Swept swept = sweep(other, sword, flesh_under(head));
    if (swept.steel && steel_came_first(swept)) {
        const Contact& contact = *swept.steel;
        const Vec3 own = velocity_at(hand, glm::distance(contact.position, sword.to.position), dt);
        const bool parried =
            glm::length(own) > least_parry_speed && glm::dot(own, velocity_at(other, contact.along, dt)) < 0;
        spend_swing(hand, {parried ? Clash::Kind::parry : Clash::Kind::block, Fighter::player, contact.position,
                           speed_between(other, hand, contact, dt)});
        last_steel_ = now_;
        opponent_.on_blocked(parried);
        fencer_.halt(contact.share);
        fencer_.flinch(parried ? 0.35 : 0);
        other.to = fencer_.sword();
    } else if (swept.flesh) {
        clashes_.push_back({Clash::Kind::hit, Fighter::opponent, swept.flesh->position,
                            glm::length(velocity_at(other, swept.flesh->along, dt))});
        attack_landed_ = true;
    }
}

/// A blade that is drawn back, for a wind-up or after an outcome, may brush the other without being blocked by it.
bool Swordplay::is_attack(const Move& hand, const Vec3& contact, double dt) const {
    const Vec3 velocity = velocity_at(hand, blade_length, dt);
    const bool closing = glm::dot(velocity, fencer_.chest() - contact) > 0;
    return glm::length(velocity) >= least_block_speed &&
           (closing || (glm::length(velocity) > fastest_withdrawal && now_ - last_outcome_ > withdrawal_s));
}

void Swordplay::meet_swing(const Move& hand, const Move& sword, const Move& other, double dt) {
    const Swept swept = sweep(sword, other, fencer_.flesh());
    sword_ = swept.sword;
    const auto may_decide = [&] { return !spent_ && is_new_stroke(hand_, last_blocked_, now_, fencer_.chest()); };
    if (swept.steel && steel_came_first(swept)) {
        const Contact& contact = *swept.steel;
        const double speed = speed_between(hand, other, contact, dt);
        if (may_decide() && is_attack(hand, contact.position, dt)) {
            spend_swing(hand, {Clash::Kind::block, Fighter::opponent, contact.position, speed});
            last_blocked_ = now_;
        } else if (now_ - last_steel_ > same_touch_s) {
            clashes_.push_back({Clash::Kind::touch, Fighter::opponent, contact.position, speed});
        }
        last_steel_ = now_;
    }
    if (swept.flesh) {
        const Contact& contact = *swept.flesh;
        const double speed = glm::length(velocity_at(hand, contact.along, dt));
        if (may_decide() && wounds(hand_, last_outcome_, now_, contact.along, fencer_.chest())) {
            const bool open = opponent_.act() == Opponent::Act::open;
            spend_swing(hand,
                        {open ? Clash::Kind::riposte : Clash::Kind::hit, Fighter::player, contact.position, speed});
            opponent_.on_wounded();
            fencer_.flinch(0.45);
        } else if (!spent_) {
            clashes_.push_back({Clash::Kind::touch, Fighter::player, contact.position, speed});
        }
    }
}

} // namespace marionette::game
