#include "app/game/duel.hpp"

#include "ik/body/torso.hpp"

#include <utility>

namespace marionette::game {
namespace {

constexpr double restart_delay_s = 1;   // A trigger pull this soon after the bout's last hit is ignored as accidental.
constexpr double hand_returns_s = 0.46; // Just over the sandbox's longest easing of a hand that was lost.
constexpr double player_open_s = 1;
constexpr std::size_t most_clashes = 64; // In the longest step.

} // namespace

Duel::Duel(DuelOptions& options) : options_(options) {
    clashes_.reserve(most_clashes);
    restart();
}

void Duel::restart() {
    const Mode mode = options_.practice ? Mode::practice : options_.drill ? Mode::drill : Mode::bout;
    // A drill is the same for everyone, so that its scores compare.
    rung_ = mode == Mode::drill ? Rung::sabre : options_.rung;
    const Difficulty difficulty = mode == Mode::drill ? Difficulty::hard : options_.difficulty;
    Weapons weapons{.buckler = options_.buckler && mode != Mode::drill};
    weapons.damage = mode == Mode::drill ? 0 : weapons.damage;

    player_ = {};
    opponent_.emplace(rung_, difficulty, options_.seed + bouts_++, opponent_place, mode == Mode::practice);
    bout_.emplace(std::array{Entrant{player_, weapons, player_open_s},
                             Entrant{*opponent_, opponent_->style().weapons, opponent_->skill().open_s}},
                  mode);
    clashes_.clear();
    is_placed_ = false;
    ++placings_;
}

std::span<const Clash> Duel::step(const Input& input, const std::array<Rigid, 2>& grips, double dt, bool by_mouse) {
    read_triggers(input);
    paused_ = !input.focused || !input.worn || !input.head_tracked || !input.hands[options_.hand].tracked;
    had_focus_ |= input.focused;
    hand_return_left_s_ = paused_ && had_focus_ ? hand_returns_s : hand_return_left_s_ - dt;
    const double game_dt = paused_ || hand_return_left_s_ > 0 ? 0 : dt;
    if (!is_placed_ && input.head_tracked) {
        const Rigid feet{ik::across(input.head.position, Vec3{0, 1, 0}), ik::levelled(input.head.orientation)};
        if (!options_.practice) {
            opponent_->put_at(feet * opponent_place);
        }
        is_placed_ = true;
        ++placings_;
    }

    const bool was_over = bout_->is_over();
    const bool steady = std::exchange(last_hand_, options_.hand) == options_.hand && game_dt > 0 && !input.space_moved;
    player_.track(upright_posture(input.head, grips[options_.hand], grips[1 - options_.hand]), steady,
                  bout_->swordplay().time() + game_dt);
    clashes_.clear();
    bout_->advance(game_dt, clashes_);
    if (bout_->is_over() && !was_over) {
        keep_scores();
    }
    coach_.step(*this, clashes_, input.focused, by_mouse, game_dt);
    return clashes_;
}

Posture Duel::posture(std::size_t fighter) const {
    if (fighter == player) {
        return player_.shown(this->fighter(player));
    }
    // The fight learns of a new place only at its next tick, which a pause puts off.
    return opponent_->has_jumped() ? opponent_->fencer().posture() : bout_->swordplay().shown(opponent);
}

bool Duel::climbs() const {
    return bout_->phase() == Bout::Phase::won && static_cast<std::size_t>(rung_) + 1 < rung_names.size();
}

/// Before the fighting starts, a trigger moves the sword to that hand. After a bout, it also starts the next one.
void Duel::read_triggers(const Input& input) {
    for (const std::size_t side : both_sides) {
        const bool down = input.hands[side].buttons.trigger >= 0.5F;
        if (std::exchange(trigger_down_[side], down) || !down) {
            continue;
        }
        const bool over = bout_->is_over() && bout_->phase_s() > restart_delay_s;
        if (over || bout_->phase() == Bout::Phase::salute) {
            options_.hand = side;
        }
        if (over) {
            options_.rung = climbs() ? static_cast<Rung>(static_cast<int>(rung_) + 1) : options_.rung;
            restart();
        }
    }
}

void Duel::keep_scores() {
    const Scores before = options_.scores;
    const auto level = static_cast<std::size_t>(options_.difficulty);
    const bool won = bout_->phase() == Bout::Phase::won;
    int& best = bout_->mode() == Mode::drill ? options_.scores.drill : options_.scores.best[level];
    is_best_score_ = (won || bout_->mode() == Mode::drill) && bout_->tally().score > best;
    best = is_best_score_ ? bout_->tally().score : best;
    // The ladder is climbed in order, though any opponent may be fought.
    int& climbed = options_.scores.ladder[level];
    climbed += won && climbed == static_cast<int>(rung_) ? 1 : 0;
    if (options_.scores != before) {
        options_.save_scores(options_.scores);
    }
}

} // namespace marionette::game
