#include "app/game/opponent.hpp"

#include "ik/skeleton/rotation.hpp"

#include <algorithm>
#include <bit>

namespace marionette::game {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr Stance dropped_stance{{0.42, 1.0, -0.26}, -1.35, 0.1};
constexpr Stance knocked_aside_stance{{0.52, 1.35, -0.26}, -0.9, 0.0};
constexpr Stance kneeling_stance{{0.36, 1.02, -0.26}, -1.3, 0.9};
constexpr std::array attack_rolls{-1.35, -0.75, 0.0, 0.75, 1.35};
constexpr double same_line_cosine = 0.7;
constexpr double full_wind_up_rad = glm::radians(75.0);
constexpr double rejudge_after_s = 3;
constexpr double fighting_distance_m = 1.3;
constexpr double attacking_distance_m = 1.15;
constexpr double retreating_distance_m = 1.8;
constexpr double arena_half_width_m = 3.4;
constexpr double recoil_s = 0.45;

Stance wound_up(double roll) {
    return {Vec3{0.14, 1.42, -0.26} + 0.36 * side_at(roll), roll, -0.4};
}

/// The end of a cut, which follows through a point just below the player's head.
Stance cut_through(const Vec3& head, double roll) {
    return {Vec3{head.x, head.y - 0.22, -0.6} - 0.06 * side_at(roll), roll, 1.95};
}

} // namespace

Opponent::Opponent(Difficulty difficulty, std::uint64_t seed)
    : skill_(skill_at(difficulty)), random_(seed), cooldown_s_(skill_.rest_s / 2) {}

Move Opponent::step(const PoseHistory& player, double now, OpponentMode mode, Fencer& fencer, double dt) {
    const Rigid own_from_world = inverse(fencer.place());
    update_threat(read_threat(player, now, skill_.reaction_s, own_from_world), dt);
    const Vec3 head = player.at(now - skill_.reaction_s).head;
    decide(mode, fencer, own_from_world * head, dt);
    if (mode != OpponentMode::stand) {
        keep_distance(head, mode, now, fencer, dt);
    }
    Agility limits = skill_.agility;
    if (act_ == Act::cut) {
        limits.turn_speed = skill_.cut_speed;
        limits.speed = skill_.cut_speed / 3.5;
    } else if (act_ == Act::wind_up || mode == OpponentMode::kneel) {
        limits = {limits.speed / 2, limits.acceleration / 3, limits.turn_speed / 2, limits.turn_acceleration / 3};
    }
    return fencer.wield(goal_, limits, dt);
}

void Opponent::on_blocked(bool parried) {
    begin(parried ? Act::open : Act::recoil);
}

void Opponent::on_wounded() {
    retreat_s_ = 1.1;
    cooldown_s_ = std::min(cooldown_s_, 0.6);
    if (act_ == Act::open) {
        begin(Act::defend);
    }
}

double Opponent::menace() const {
    if (act_ == Act::wind_up) {
        return std::min(act_s_ / skill_.wind_up_s, 1.0);
    }
    return act_ == Act::cut ? 1 : 0;
}

void Opponent::begin(Act act) {
    act_ = act;
    act_s_ = 0;
}

/// Once it has seen a cut begin, the opponent is slow to switch to another threat. Feints exploit this delay.
void Opponent::update_threat(const Threat& seen, double dt) {
    const bool cut = seen.kind == Threat::Kind::cut;
    const bool same_line = cut && glm::dot(seen.line, threat_.line) > same_line_cosine;
    const bool committed = threat_.kind != Threat::Kind::none && threat_.under_way;
    const bool confirmed = seen.under_way && (same_line || (!cut && seen.kind == threat_.kind));
    const bool far_back = cut && !seen.under_way && seen.drawn_back > full_wind_up_rad;
    doubt_s_ = committed && !confirmed ? doubt_s_ + (far_back ? 4 : 1) * dt : 0;
    if (doubt_s_ > 0 && doubt_s_ < skill_.switch_delay_s) {
        return;
    }
    since_judged_s_ += dt;
    if (far_back && (glm::dot(seen.line, judged_line_) < same_line_cosine || since_judged_s_ > rejudge_after_s)) {
        lapsed_ = lapses(seen);
        judged_line_ = seen.line;
        since_judged_s_ = 0;
    } else if (!cut || doubt_s_ > 0) {
        lapsed_ = false;
        judged_line_ = Vec3(0);
    }
    threat_ = seen;
}

void Opponent::decide(OpponentMode mode, const Fencer& fencer, const Vec3& head, double dt) {
    act_s_ += dt;
    retreat_s_ -= dt;
    if (mode != OpponentMode::fight && (act_ == Act::wind_up || act_ == Act::cut)) {
        begin(Act::defend);
    }
    switch (act_) {
    case Act::defend:
        goal_ = lapsed_ ? dropped_stance : choose_guard(threat_, fencer.stance());
        cooldown_s_ -= mode == OpponentMode::fight ? dt : 0;
        if (mode == OpponentMode::fight && cooldown_s_ < (threat_.under_way ? -0.4 : 0) &&
            glm::length(ik::across(head, up)) < retreating_distance_m + 0.1) {
            cooldown_s_ = skill_.rest_s * (0.6 + 0.8 * random_unit());
            attack_roll_ = attack_rolls[random_() % attack_rolls.size()];
            begin(Act::wind_up);
        }
        break;
    case Act::wind_up:
        goal_ = wound_up(attack_roll_);
        if (threat_.kind == Threat::Kind::cut && threat_.under_way && threat_.drawn_back > 1 && menace() < 0.6 &&
            retreat_s_ < -1) {
            cooldown_s_ /= 3; // Abort the attack to defend, and try again soon.
            begin(Act::defend);
        } else if (act_s_ >= skill_.wind_up_s &&
                   (glm::length(ik::across(head, up)) < fighting_distance_m || act_s_ > 2 * skill_.wind_up_s)) {
            goal_ = cut_through(head, attack_roll_);
            begin(Act::cut);
        }
        break;
    case Act::cut:
        if (fencer.stance().tilt > goal_.tilt - 0.02) {
            begin(Act::defend);
        }
        break;
    case Act::recoil:
    case Act::open:
        // Retreat along the cut's own path, which is clear of the blade that stopped it.
        goal_ = act_ == Act::open && act_s_ > 0.15 ? knocked_aside_stance
                                                   : Stance{wound_up(attack_roll_).hand, attack_roll_, 0.2};
        if (act_s_ >= (act_ == Act::open ? skill_.open_s : recoil_s)) {
            begin(Act::defend);
        }
        break;
    }
    if (mode == OpponentMode::kneel) {
        goal_ = kneeling_stance;
    }
    goal_.hand = within_reach(goal_.hand);
}

/// It steps in to attack, sways from side to side, and crouches to face someone who is shorter.
void Opponent::keep_distance(const Vec3& head, OpponentMode mode, double now, Fencer& fencer, double dt) const {
    Vec3 away = ik::across(fencer.place().position - head, up);
    away = glm::length(away) > 1e-3 ? glm::normalize(away) : fencer.place().orientation * Vec3{0, 0, 1};
    const double distance = retreat_s_ > 0 && menace() < 0.3 ? retreating_distance_m
                            : menace() > 0.3                 ? attacking_distance_m
                                                             : fighting_distance_m;
    const double sway = mode == OpponentMode::fight && act_ == Act::defend ? 0.0015 * std::cos(0.9 * now) : 0;
    Vec3 spot = ik::across(head, up) + distance * away + sway * glm::cross(up, away);
    spot = glm::clamp(spot, -arena_half_width_m, arena_half_width_m);
    spot.y = -std::clamp(0.6 * (fencer_eye_height - head.y), 0.06, 0.3) + 0.008 * std::sin(4 * now);
    if (mode == OpponentMode::kneel) {
        spot = ik::across(fencer.place().position, up) - 0.55 * up;
        fencer.flinch(-0.6);
    }
    fencer.walk({spot, glm::angleAxis(std::atan2(away.x, away.z), up)}, dt);
}

/// Mixes the player's pose into the generator, so that one seed does not lapse on the same wind-up in every bout.
bool Opponent::lapses(const Threat& seen) {
    random_.seed(random_() ^ std::bit_cast<std::uint64_t>(seen.drawn_back + seen.seen.to.x + 2 * seen.seen.to.y));
    return random_unit() < skill_.lapse_chance;
}

/// Uniform in [0, 1). Standard distributions differ between libraries, so this uses the raw bits.
double Opponent::random_unit() {
    return std::ldexp(static_cast<double>(random_() >> 11U), -53);
}

} // namespace marionette::game
