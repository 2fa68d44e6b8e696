#include "app/game/duel.hpp"

#include "ik/skeleton/rotation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace marionette::game {
namespace {

constexpr auto player = static_cast<std::size_t>(Fighter::player);
constexpr auto opponent = static_cast<std::size_t>(Fighter::opponent);
constexpr Rigid practice_place{{0, 0, -1.3}, {0, 0, 1, 0}};
constexpr double salute_s = 2.5;
constexpr double round_over_s = 3;
constexpr double restart_delay_s = 1; // A trigger pull this soon after the bout's last hit is ignored as accidental.
constexpr double longest_lesson_s = 8;
constexpr double hand_returns_s = 0.46; // Just over the sandbox's longest easing of a hand that was lost.
constexpr double knee_height_m = 0.8;
constexpr std::size_t longest_prompt = 100; // Characters.

constexpr std::array<std::string_view, 5> lessons{
    "Draw your sword well back, then cut at the fencer", "Feint: start a cut on one side, finish on another",
    "When its blade glows red, hold yours across the cut", "Swing into its cut to parry, then strike at once", ""};

int damage_of(const Clash& clash) {
    if (clash.by == Fighter::opponent) {
        return 25;
    }
    const double damage = std::clamp(14 + 1.5 * clash.speed, 18.0, 30.0);
    return static_cast<int>(damage * (clash.kind == Clash::Kind::riposte ? 2 : 1) *
                            (clash.position.y < knee_height_m ? 0.5 : 1));
}

} // namespace

Duel::Duel(DuelOptions& options) : options_(options), swordplay_(options.difficulty, options.seed, practice_place) {
    prompt_.reserve(longest_prompt);
    restart();
}

void Duel::restart() {
    swordplay_ = Swordplay(options_.difficulty, options_.seed + bouts_++, practice_place);
    tally_ = {};
    placed_ = false;
    enter(options_.practice ? Phase::practice : Phase::salute);
}

void Duel::enter(Phase phase) {
    phase_ = phase;
    phase_s_ = 0;
}

std::span<const Clash> Duel::step(const Input& input, const std::array<Rigid, 2>& grips, SolverKind solver, double dt) {
    read_triggers(input);
    if (!placed_ && input.head_tracked) {
        const Vec3 up{0, 1, 0};
        const Rigid feet{ik::across(input.head.position, up),
                         glm::angleAxis(ik::twist_angle(input.head.orientation, up), up)};
        if (!options_.practice) {
            swordplay_.place_opponent(feet * practice_place);
        }
        placed_ = true;
    }
    paused_ = !input.focused || !input.worn || !input.head_tracked || !input.hands[options_.hand].tracked;
    had_focus_ |= input.focused;
    hand_return_left_s_ = paused_ && had_focus_ ? hand_returns_s : hand_return_left_s_ - dt;
    const double game_dt = paused_ ? 0 : dt;

    const PlayerPose pose{input.head, grips[options_.hand], !paused_ && hand_return_left_s_ <= 0 && !input.space_moved};
    const std::span<const Clash> clashes = swordplay_.step(pose, opponent_mode(), solver, game_dt);
    phase_s_ += game_dt;
    if (phase_ == Phase::fight || phase_ == Phase::practice) {
        for (const Clash& clash : clashes) {
            score_clash(clash);
        }
    }
    if (phase_ == Phase::fight) {
        advance_tutorial(clashes, game_dt);
    }
    advance_phase();
    write_prompt(input);
    return clashes;
}

/// Before the fighting starts, a trigger moves the sword to that hand. After a bout, it also starts the next one.
void Duel::read_triggers(const Input& input) {
    for (const std::size_t side : both_sides) {
        const bool down = input.hands[side].buttons.trigger >= 0.5F;
        if (std::exchange(trigger_down_[side], down) || !down) {
            continue;
        }
        const bool over = (phase_ == Phase::won || phase_ == Phase::lost) && phase_s_ > restart_delay_s;
        if (over || phase_ == Phase::salute) {
            options_.hand = side;
        }
        if (over) {
            restart();
        }
    }
}

void Duel::score_clash(const Clash& clash) {
    const auto by = static_cast<std::size_t>(clash.by);
    if (clash.kind == Clash::Kind::touch) {
        return;
    }
    ++(clash.wounds() ? tally_.hits : tally_.blocks)[by];
    if (phase_ == Phase::practice) {
        return;
    }
    if (clash.wounds()) {
        tally_.health[1 - by] = std::max(tally_.health[1 - by] - damage_of(clash), 0);
    }
    if (by == player) {
        constexpr std::array points{0, 25, 75, 100, 250}; // In the order of Clash::Kind.
        tally_.score += points[static_cast<std::size_t>(clash.kind)];
    }
}

/// The tutorial moves to the next lesson when the player has done this one, or after a timeout.
void Duel::advance_tutorial(std::span<const Clash> clashes, double dt) {
    const bool done = std::any_of(clashes.begin(), clashes.end(), [&](const Clash& clash) {
        const bool own = clash.by == Fighter::player;
        return (lesson_ == Lesson::cut && clash.kind == (own ? Clash::Kind::hit : Clash::Kind::block)) ||
               (lesson_ == Lesson::feint && own && clash.wounds()) ||
               (lesson_ == Lesson::block && own && clash.kind != Clash::Kind::touch && !clash.wounds()) ||
               (lesson_ == Lesson::parry && clash.kind == Clash::Kind::riposte);
    });
    lesson_s_ += dt;
    if (lesson_ != Lesson::done && (done || lesson_s_ > longest_lesson_s)) {
        lesson_ = static_cast<Lesson>(static_cast<int>(lesson_) + 1);
        lesson_s_ = 0;
    }
}

void Duel::advance_phase() {
    if (phase_ == Phase::salute && phase_s_ > salute_s) {
        enter(Phase::fight);
    } else if (phase_ == Phase::round_over && phase_s_ > round_over_s) {
        tally_.health = {full_health, full_health};
        enter(Phase::salute);
    } else if (phase_ == Phase::fight && std::min(tally_.health[player], tally_.health[opponent]) == 0) {
        const std::size_t winner = tally_.health[opponent] == 0 ? player : opponent;
        if (winner == player) {
            tally_.score += 5 * tally_.health[player] + 10 * std::max(45 - static_cast<int>(phase_s_), 0);
        }
        if (++tally_.rounds[winner] < rounds_to_win) {
            enter(Phase::round_over);
        } else {
            end_bout(winner == player);
        }
    }
}

void Duel::end_bout(bool won) {
    enter(won ? Phase::won : Phase::lost);
    lesson_ = Lesson::done;
    int& best = options_.best[static_cast<std::size_t>(options_.difficulty)];
    is_high_score_ = won && tally_.score > best;
    if (is_high_score_) {
        best = tally_.score;
        options_.save_best(options_.best);
    }
}

OpponentMode Duel::opponent_mode() const {
    if (phase_ == Phase::practice) {
        return OpponentMode::stand;
    }
    if (tally_.health[opponent] == 0) {
        return OpponentMode::kneel;
    }
    return phase_ == Phase::fight && lesson_ >= Lesson::block && hand_return_left_s_ <= 0 ? OpponentMode::fight
                                                                                          : OpponentMode::follow;
}

void Duel::write_prompt(const Input& input) {
    const int round = 1 + tally_.rounds[player] + tally_.rounds[opponent];
    prompt_.clear();
    if (paused_) {
        prompt_ = input.focused ? "Paused until your head and sword hand are tracked" : "Paused";
    } else if (phase_ == Phase::salute) {
        fmt::format_to(std::back_inserter(prompt_), "Round {}: on guard!{}", round,
                       round == 1 ? " A trigger takes the sword into that hand" : "");
    } else if (phase_ == Phase::fight) {
        const bool open = swordplay_.opponent().act() == Opponent::Act::open;
        prompt_ = open ? "Parried! Strike now" : lessons[static_cast<std::size_t>(lesson_)];
    } else if (phase_ == Phase::round_over) {
        prompt_ = tally_.health[opponent] == 0 ? "The round is yours" : "You lose the round";
    } else if (phase_ == Phase::practice) {
        prompt_ = tally_.hits[player] + tally_.blocks[opponent] == 0 ? lessons[0] : "";
    } else {
        fmt::format_to(std::back_inserter(prompt_), "You {} with {} points{}. Pull a trigger to fight again",
                       phase_ == Phase::won ? "win" : "lose", tally_.score, is_high_score_ ? ", your best" : "");
    }
}

} // namespace marionette::game
