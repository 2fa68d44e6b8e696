#include "app/game/opponent.hpp"

#include "app/game/attack.hpp"

#include <utility>

namespace marionette::game {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr Stance knocked_aside_stance{{0.52, 1.02, -0.26}, -1.9, -0.3};
constexpr Stance falling_stance{{0.45, 1.2, -0.26}, -1.3, 0.3};
constexpr Vec3 tucked_buckler{-0.36, 1.12, -0.12};
constexpr Vec3 flung_buckler{-0.44, 1.0, 0.2};
constexpr int ticks_a_thought = 2; // The search for a guard is most of the cost of a tick.

constexpr double pressing_m = 0.05; // The other blade is kept this far from its hand.
constexpr double recoil_s = 0.3;
constexpr double stagger_s = 0.7;
constexpr int staggering_damage = 20;
constexpr double longest_cut_s = 0.8;
constexpr double false_start_s = 0.16;
constexpr double longest_delay_s = 0.4; // It waits no longer than this for its arm or its feet to be ready.

// These three are shares of its usual wind-up.
constexpr double change_of_line = 0.3;
constexpr double haste_after_parry = 0.4;
constexpr double haste_after_block = 0.7;

constexpr double usual_lunge_m = 0.26;
constexpr double shortest_lunge_m = 0.18;
constexpr double longest_lunge_m = 0.48;
constexpr double out_of_reach_m = 0.85; // Plus the length of the other blade.

} // namespace

Opponent::Opponent(Rung rung, Difficulty difficulty, std::uint64_t seed, const Rigid& place, bool rooted)
    : style_(&style_of(rung)), difficulty_(difficulty), skill_(skill_at(difficulty)), is_rooted_(rooted), dice_(seed),
      fencer_(place, style_->weapons, rooted), goal_{.place = place}, defence_(skill_, style_->weapons),
      measure_(place, style_->restlessness) {}

void Opponent::put_at(const Rigid& place) {
    fencer_.put_at(place);
    goal_.place = place;
    measure_ = Measure(place, style_->restlessness);
    has_jumped_ = true;
}

Intent Opponent::step(const Situation& situation) {
    const auto attacks_under = [](Order order) { return order == Order::fight || order == Order::drill; };
    now_ = situation.now;
    if (std::exchange(order_, situation.order) != order_) {
        last_attack_ = now_;
        rest();
    }
    // What it sees is a tick old already. The very first sighting is from before the other fighter had a pose.
    if (situation.seen.seconds() > skill_.reaction_s) {
        perceive(situation);
        if (act_ == Act::defend || !attacks_under(order_)) {
            defend(situation);
        } else if (act_ == Act::wind_up) {
            wind_up(situation);
        } else if (act_ == Act::cut) {
            cut();
        } else {
            recover(situation);
        }
        keep_measure(situation);
    }
    goal_.fallen = order_ == Order::fall;
    goal_.stance = goal_.fallen || fencer_.fall() > 0 ? falling_stance : goal_.stance;
    goal_.stance.hand = within_reach(goal_.stance.hand, style_->weapons.two_handed);
    goal_.agility = agility(situation.pace);
    if (!situation.hit_pause) {
        fencer_.step(goal_);
    }
    ++ticks_;
    return {fencer_.posture(),
            purpose(),
            line(),
            is_feinting(),
            !std::exchange(has_jumped_, false),
            rhythm_.predict(skill_.reaction_s)};
}

/// A rhythm tells it where the blade is going to be: where it was a whole number of periods before.
void Opponent::perceive(const Situation& situation) {
    constexpr double foresight_s = 0.12;
    const double reaction_s = skill_.reaction_s - tick_s;
    seen_ = situation.seen.ago(reaction_s);
    if (!is_rooted_) {
        rhythm_.watch(tip_of(seen_.hand, situation.faced.length));
    }
    if (ticks_ % ticks_a_thought == 0) {
        const std::optional<double> period = rhythm_.period_s();
        const double repeat_s = period ? *period * std::ceil((reaction_s + foresight_s) / *period) - foresight_s : 0;
        const bool foresees = period && repeat_s < situation.seen.seconds();
        defence_.watch(read_threat(situation.seen, situation.faced.length, foresees ? repeat_s : reaction_s, foresees,
                                   inverse(fencer_.frame())),
                       foresees, ticks_a_thought * tick_s, dice_);
        if (!threat().under_way && travel(seen_.sword, seen_.hand) > pressing_m) {
            defence_.give_room();
        }
    }
}

void Opponent::defend(const Situation& situation) {
    if (ticks_ % ticks_a_thought == 0) {
        defence_.guard(fencer_.arm().stance(), goal_);
    }
    if (order_ == Order::drill && now_ >= act_ends_) {
        begin_combination(situation, 1);
    } else if (order_ == Order::fight && riposte_haste_) {
        begin_combination(situation, *riposte_haste_);
    } else if (order_ == Order::fight) {
        // It lets a cut that is on its way come first, and waits for that of a rhythm, to parry it.
        const bool waits = !seen_.wild && (threat().under_way || reads_rhythm());
        if (is_overdue() || (now_ >= act_ends_ && !waits && !is_staggering())) {
            begin_combination(situation, 1);
        }
    }
}

void Opponent::wind_up(const Situation& situation) {
    const Weapons& weapons = style_->weapons;
    // A blade that moves from guard to guard stays across the line between them, and is no reason to break off.
    const bool is_attacked = threat().under_way && (threat().kind == Threat::Kind::thrust ||
                                                    (threat().drawn_back < 1.1 && threat().closing > 2));
    if (is_attacked && order_ == Order::fight && menace() < 0.7 && !presses_on_ && !seen_.wild && !is_overdue()) {
        begin(Act::defend, skill_.rest_s / 3);
        return;
    }
    goal_.buckler = line_ > Line::low && line_ != Line::thrust ? tucked_buckler : ready_buckler;
    goal_.stance =
        stage_ == Stage::false_start ? feinting(line_, their_head(), weapons) : wound_up(line_, their_head(), weapons);
    const bool is_ready = fencer_.arm().is_near(goal_.stance) &&
                          std::abs(fencer_.arm().stance().tilt - goal_.stance.tilt) < 0.5 &&
                          shortfall_m() < longest_lunge_m;
    const bool must_strike = now_ >= last_attack_ + longest_peace_s - tick_s;
    if (!must_strike && now_ < act_ends_ + (is_ready || stage_ == Stage::false_start ? 0 : longest_delay_s)) {
        return;
    }
    if (must_strike || move().feint == 0 || stage_ == Stage::change_line) {
        begin_cut();
    } else if (stage_ == Stage::draw_back) {
        stage_ = Stage::false_start;
        act_ends_ = now_ + false_start_s;
    } else {
        stage_ = Stage::change_line;
        act_ends_ = now_ + change_of_line * skill_.wind_up_s / situation.pace;
        line_ = last_cut_ = turned(line_, way_round_ * move().feint);
    }
}

void Opponent::begin_cut() {
    begin(Act::cut, longest_cut_s);
    goal_.lunge_m = std::clamp(shortfall_m(), shortest_lunge_m, longest_lunge_m);
    last_attack_ = now_;
    presses_on_ = false;
}

/// How far it must lunge for the attack in hand to land.
double Opponent::shortfall_m() const {
    return glm::length(ik::across(seen_.head - fencer_.place().position, up)) -
           striking_distance(line_, style_->weapons);
}

void Opponent::cut() {
    // The lunge moves its frame, so it keeps its aim on where it last saw the other.
    goal_.stance = struck(line_, their_head(), style_->weapons);
    goal_.buckler = tucked_buckler;
    const bool is_through = fencer_.arm().is_near(goal_.stance) && fencer_.lunge_m() > goal_.lunge_m - 0.02 &&
                            fencer_.arm().stance().tilt > goal_.stance.tilt - 0.05;
    if (is_through || now_ >= act_ends_) {
        begin(Act::recoil, recoil_s);
    }
}

void Opponent::recover(const Situation& situation) {
    // It goes back along the attack's own path, which is clear of the blade that stopped it.
    const bool is_thrown = act_ == Act::open && now_ - act_began_ > 0.15;
    goal_.stance = is_thrown ? knocked_aside_stance : feinting(line_, their_head(), style_->weapons);
    goal_.buckler = act_ == Act::open ? flung_buckler : ready_buckler;
    const bool goes_on = act_ == Act::recoil && moves_.size() > 1;
    if (goes_on && now_ - act_began_ > recoil_s / 2) {
        moves_ = moves_.subspan(1);
        last_cut_ = turned(last_cut_, way_round_ * move().turn);
        begin_move(situation, 1);
    } else if (now_ >= act_ends_ || is_overdue()) {
        rest();
        act_ends_ = now_ + (act_ends_ - now_) / (order_ == Order::drill ? 3 * situation.pace : 1);
    }
}

void Opponent::begin(Act act, double seconds) {
    act_ = act;
    act_began_ = now_;
    act_ends_ = now_ + seconds;
    goal_.lunge_m = 0;
    riposte_haste_.reset();
}

void Opponent::rest() {
    begin(Act::defend, skill_.rest_s * dice_.between(0.6, 1.4));
}

/// `haste` scales the first wind-up. A riposte is a single cut, and a drill has no combinations.
void Opponent::begin_combination(const Situation& situation, double haste) {
    const auto weight_of = [&](const Combination& combination) {
        const Move& first = combination.moves.front();
        const bool is_single = combination.moves.size() == 1 && first.feint == 0;
        const bool suits = order_ == Order::drill ? is_single
                           : haste < 1            ? is_single && first.kind == Move::Kind::cut
                                                  : combination.from <= difficulty_;
        return suits ? combination.weight : 0;
    };
    int total = 0;
    for (const Combination& combination : style_->combinations) {
        total += weight_of(combination);
        if (weight_of(combination) > 0 && dice_.below(total) < weight_of(combination)) {
            moves_ = combination.moves;
        }
    }
    const Rigid own_from_world = inverse(fencer_.frame());
    last_cut_ = open_line({own_from_world * seen_.sword, their_head(), own_from_world * seen_.off_hand},
                          situation.faced, last_cut_, dice_);
    way_round_ = dice_.chance(0.5) ? 1 : -1;
    begin_move(situation, haste);
}

void Opponent::begin_move(const Situation& situation, double haste) {
    constexpr double drill_wind_up_s = 1.3;
    line_ = move().kind == Move::Kind::thrust ? Line::thrust : last_cut_;
    stage_ = Stage::draw_back;
    const double usual_s = order_ == Order::drill ? drill_wind_up_s / situation.pace : skill_.wind_up_s;
    const double uneven = order_ == Order::drill ? 1 : 1 + skill_.unevenness * dice_.between(-1, 1);
    begin(Act::wind_up, usual_s * uneven * style_->tempo * move().wind_up * haste);
    presses_on_ |= haste < 1;
}

/// It must start a wind-up now, to attack within the longest peace.
bool Opponent::is_overdue() const {
    return now_ + skill_.wind_up_s * style_->tempo + longest_delay_s >= last_attack_ + longest_peace_s;
}

void Opponent::on_clash(const Clash& clash, bool own) {
    const bool attacks = act_ == Act::cut || purpose() == Purpose::aim;
    if (clash.stops() && !own && attacks) {
        const bool parried = clash.kind == Clash::Kind::parry;
        last_attack_ = act_ == Act::cut ? last_attack_ : now_; // A thrust that is beaten aside early was an attack too.
        fencer_.stop_sword_at(clash.fraction);
        fencer_.recoil(fencer_.posture().chest.position, -clash.velocity, parried ? 0.6 : 0.15);
        begin(parried && order_ == Order::fight ? Act::open : Act::recoil,
              parried && order_ == Order::fight ? skill_.open_s : recoil_s);
    } else if (clash.stops() && own && (act_ == Act::defend || clash.kind == Clash::Kind::parry) && act_ != Act::open &&
               order_ == Order::fight) {
        if (act_ == Act::wind_up) {
            act_ends_ = std::min(act_ends_, now_ + 0.2);
        } else if (act_ != Act::cut && (clash.kind == Clash::Kind::parry || dice_.chance(skill_.riposte_chance))) {
            begin(Act::defend, 0);
            riposte_haste_ = clash.kind == Clash::Kind::parry ? haste_after_parry : haste_after_block;
        }
    } else if (clash.wounds() && !own && order_ != Order::drill) {
        fencer_.recoil(clash.position, clash.velocity, std::clamp(clash.damage / 25.0, 0.5, 1.4));
        const bool staggers = clash.damage >= staggering_damage && !is_rooted_;
        if (staggers) {
            fencer_.stagger();
            staggers_until_ = now_ + stagger_s;
        }
        const bool keeps_attacking =
            act_ == Act::cut || (act_ == Act::wind_up && (presses_on_ || !staggers || is_overdue()));
        if (!keeps_attacking) {
            begin(Act::defend, stagger_s);
            presses_on_ = true;
        }
    }
}

/// It drifts in and out and circles, steps in to attack, and stays out of the reach of a wild blade.
void Opponent::keep_measure(const Situation& situation) {
    if (order_ == Order::fight) {
        measure_.wander(now_, dice_);
    }
    const double safe_m = situation.faced.length + out_of_reach_m;
    double distance = seen_.wild || is_staggering() ? safe_m : style_->measure_m + measure_.drift_m();
    if (act_ == Act::wind_up) {
        distance = striking_distance(line_, style_->weapons) + usual_lunge_m + (seen_.wild ? 0.12 : 0);
    } else if (act_ == Act::open) {
        distance = std::min(style_->measure_m, 1.25); // A parry leaves it where a riposte can reach it.
    }
    goal_.place =
        measure_.place(fencer_.place().position, seen_.head, distance, act_ == Act::defend && order_ == Order::fight);
    goal_.walking_speed = act_ == Act::wind_up || seen_.wild ? 1.5 : 0.9;
    // It crouches further to face someone who is shorter.
    goal_.crouch_m = std::clamp(0.6 * (fencer_eye_height - seen_.head.y), 0.07, 0.3) + 0.008 * std::sin(4 * now_);
}

Agility Opponent::agility(double pace) const {
    Agility limits = skill_.agility;
    const bool is_false_start = act_ == Act::wind_up && stage_ == Stage::false_start;
    if (act_ == Act::cut || is_false_start) {
        constexpr double drill_cut_speed = 4.5;
        const double speed = order_ == Order::drill ? drill_cut_speed * std::sqrt(pace) : skill_.cut_speed;
        limits.turn_speed = std::min(speed / style_->tempo, limits.turn_speed);
        limits.speed = std::min(limits.turn_speed / (line_ == Line::thrust ? 5 : 3.5), limits.speed);
    } else if (order_ == Order::fall || fencer_.fall() > 0) {
        limits.turn_speed /= 3; // The fall turns the blade too.
    } else if (act_ == Act::wind_up) {
        // It draws back no faster than it has to, so that the line can be read.
        constexpr double briskest_s = 0.45;
        const double share =
            stage_ == Stage::draw_back ? std::clamp(briskest_s / (act_ends_ - act_began_), 0.5, 1.0) : 1;
        limits.speed *= share;
        limits.turn_speed *= share;
    }
    return limits;
}

Purpose Opponent::purpose() const {
    if (act_ == Act::cut) {
        return Purpose::attack;
    }
    if (act_ == Act::wind_up && line_ == Line::thrust && menace() > 0.4) {
        return Purpose::aim;
    }
    if (act_ != Act::defend) {
        return Purpose::prepare;
    }
    return order_ == Order::fight && reads_rhythm() ? Purpose::parry : Purpose::guard;
}

Opponent::Act Opponent::act() const {
    constexpr double slowest_frame_s = 1.0 / 30; // A cut that is stopped at once must still show in a frame.
    return (act_ == Act::recoil || act_ == Act::open) && now_ - last_attack_ < slowest_frame_s ? Act::cut : act_;
}

std::optional<Line> Opponent::line() const {
    return act_ == Act::wind_up || act_ == Act::cut ? std::optional(line_) : std::nullopt;
}

double Opponent::menace() const {
    if (act_ == Act::wind_up && stage_ == Stage::draw_back) {
        return std::min((now_ - act_began_) / (act_ends_ - act_began_), 1.0);
    }
    return line() ? 1 : 0;
}

} // namespace marionette::game
