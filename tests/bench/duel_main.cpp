// The duel's tournaments, and the time that a step takes. Exits 1 if a figure misses its bound.
#include "app/game/posed_fighter.hpp"
#include "tests/app/game/bouts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace {

using namespace marionette;
using game::Difficulty;
using game::Rung;
using testing::BoutResult;
using testing::StrikeKind;

constexpr int strikes = 1000;
constexpr int fencing_bouts = 300;
constexpr int computer_bouts = 100;
constexpr std::array flailing_hertz{0.25, 0.33, 0.45, 0.6, 0.8, 1.1, 1.5, 2.0, 3.0, 5.0};
constexpr int flailing_seeds = 4;
constexpr double slowest_step_us = 200;
constexpr double longest_peace_s = 5;

/// Percentages, for each difficulty.
struct Bounds {
    std::array<double, 3> least{};
    std::array<double, 3> most{100, 100, 100};
};

class Tournaments {
public:
    int run() {
        hold_strikes();
        hold_flailing();
        hold_fencing();
        hold_computers();
        fmt::print("\nThe longest time between two of the opponent's attacks: {:.2f} s\n", peace_s_);
        const double slow_us = time_steps();
        return met_ && peace_s_ <= longest_peace_s && slow_us < slowest_step_us ? 0 : 1;
    }

private:
    static void heading(std::string_view title) {
        fmt::print("\n| {} | easy | normal | hard |\n| --- | --- | --- | --- |\n", title);
    }

    /// `share` gives a figure from 0 to 1 for a difficulty.
    void row(std::string_view name, const Bounds& bounds, const std::function<double(Difficulty)>& share) {
        fmt::print("| {} |", name);
        for (std::size_t level = 0; level < game::difficulty_names.size(); ++level) {
            const double percent = 100 * share(static_cast<Difficulty>(level));
            met_ = met_ && percent >= bounds.least[level] && percent <= bounds.most[level];
            fmt::print(" {:.1f}% |", percent);
        }
        fmt::print("\n");
    }

    BoutResult play(const game::DuelOptions& options, const testing::Script& script) {
        const BoutResult result = testing::play_bout(options, script);
        peace_s_ = std::max(peace_s_, result.longest_peace_s);
        return result;
    }

    void hold_strikes() {
        int undecided = 0;
        int repeated = 0;
        const auto strike_row = [&](std::string_view name, StrikeKind kind, int testing::Results::*counted,
                                    const Bounds& bounds) {
            row(name, bounds, [&](Difficulty level) {
                const testing::Results results = testing::hold_tournament(kind, level, strikes);
                if (kind != StrikeKind::waggle) {
                    undecided += strikes - results.blocked - results.landed;
                    repeated += results.repeated;
                }
                return static_cast<double>(results.*counted) / strikes;
            });
        };
        constexpr auto blocked = &testing::Results::blocked;
        constexpr auto landed = &testing::Results::landed;
        heading(fmt::format("{} strikes each", strikes));
        strike_row("Plain cut: blocked", StrikeKind::cut, blocked, {{50, 85, 97}, {75, 100, 100}});
        strike_row("Late feint: lands", StrikeKind::feint, landed, {{70, 45, 20}, {100, 65, 40}});
        strike_row("Wrist waggling: wounds", StrikeKind::waggle, landed, {{}, {0, 0, 0}});
        strike_row("Thrust: blocked", StrikeKind::thrust, blocked, {});
        strike_row("Curling cut, knees to head: blocked", StrikeKind::unusual, blocked, {});
        fmt::print("\nCuts, feints and thrusts with no outcome: {}; with more than one: {}\n", undecided, repeated);
    }

    std::vector<BoutResult> flail(Difficulty level, bool periodic) {
        std::vector<BoutResult> results;
        for (const testing::Flail& flail : testing::flails()) {
            for (const double hertz : flailing_hertz) {
                for (int repeat = 0; repeat < flailing_seeds && flail.periodic == periodic; ++repeat) {
                    const std::uint64_t seed = results.size();
                    results.push_back(play({level, false, seed}, testing::flailing(flail, hertz, seed)));
                }
            }
        }
        return results;
    }

    void hold_flailing() {
        heading("Whole bouts");
        for (const bool periodic : {true, false}) {
            const std::array results{flail(Difficulty::easy, periodic), flail(Difficulty::normal, periodic),
                                     flail(Difficulty::hard, periodic)};
            const auto share_of = [&](bool (*counts)(const BoutResult&)) {
                return [&results, counts](Difficulty level) {
                    const std::vector<BoutResult>& bouts = results[static_cast<std::size_t>(level)];
                    return static_cast<double>(std::ranges::count_if(bouts, counts)) /
                           static_cast<double>(bouts.size());
                };
            };
            const auto name =
                fmt::format("Blind {} motion, {} bouts", periodic ? "periodic" : "random", results[0].size());
            row(name + ": wins", {{}, {30, 5, periodic ? 0.0 : 5.0}},
                share_of([](const BoutResult& bout) { return bout.won(); }));
            row("The same: loses within 90 s", {{0, 0, 90}},
                share_of([](const BoutResult& bout) { return bout.lost() && bout.seconds < 90; }));
        }
    }

    void hold_fencing() {
        for (const Rung rung : {Rung::sabre, Rung::buckler, Rung::longsword}) {
            row(fmt::format("A scripted fencer, {} bouts: beats {}", fencing_bouts, game::style_of(rung).title),
                rung == Rung::sabre ? Bounds{{90, 50, 15}, {100, 80, 40}} : Bounds{}, [&](Difficulty level) {
                    double wins = 0;
                    for (std::uint64_t seed = 0; seed < fencing_bouts; ++seed) {
                        wins += play({.difficulty = level, .seed = seed, .rung = rung}, testing::fencing(seed)).won()
                                    ? 1
                                    : 0;
                    }
                    return wins / fencing_bouts;
                });
        }
    }

    void hold_computers() {
        heading(fmt::format("Beats the Sabreur on normal, {} bouts", computer_bouts));
        for (const Rung rung : {Rung::sabre, Rung::buckler, Rung::longsword}) {
            row(game::style_of(rung).title, {}, [&](Difficulty level) {
                double wins = 0;
                for (std::uint64_t seed = 0; seed < computer_bouts; ++seed) {
                    wins +=
                        testing::play_computers({rung, Rung::sabre}, {level, Difficulty::normal}, seed).won() ? 1 : 0;
                }
                return wins / computer_bouts;
            });
        }
    }

    /// A step is all of a frame's ticks, and the posing of the opponent's body. Gives the 99th percentile.
    static double time_steps() {
        std::vector<double> microseconds;
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            const auto rung = static_cast<Rung>(seed % game::rung_names.size());
            game::PosedFighter body(game::style_of(rung).weapons);
            const auto timed = [&](const game::Duel& duel, double dt, const std::function<void()>& step) {
                const auto start = std::chrono::steady_clock::now();
                step();
                body.step(duel.posture(game::opponent), SolverKind::automatic, dt);
                microseconds.push_back(
                    std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
            };
            const testing::Script script =
                seed % 2 == 0 ? testing::fencing(seed) : testing::flailing(testing::flails()[seed / 2], 1, seed);
            std::ignore =
                testing::play_bout({.difficulty = Difficulty::hard, .seed = seed, .rung = rung}, script, timed);
        }
        std::sort(microseconds.begin(), microseconds.end());
        const double slow = microseconds[microseconds.size() * 99 / 100];
        fmt::print("A step takes {:.1f} µs at the median and {:.1f} µs at the 99th percentile, over {} steps\n",
                   microseconds[microseconds.size() / 2], slow, microseconds.size());
        return slow;
    }

    bool met_ = true;
    double peace_s_ = 0;
};

} // namespace

int main() {
    return Tournaments().run();
}
