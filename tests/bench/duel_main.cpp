// The duel's tournament, and the time that a step takes. Exits 1 if a figure misses its bound.
#include "tests/app/game/strikes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace {

using namespace marionette;
using testing::StrikeKind;

constexpr int strikes = 1000;
constexpr double slowest_step_us = 200;

struct Row {
    const char* name;
    StrikeKind kind;
    bool counts_blocks;
    std::array<double, 3> least;
    std::array<double, 3> most{100, 100, 100};
};

constexpr std::array<Row, 5> rows{{{"Plain cut: blocked", StrikeKind::cut, true, {50, 85, 97}, {75, 100, 100}},
                                   {"Late feint: lands", StrikeKind::feint, false, {70, 50, 20}},
                                   {"Wrist waggling: wounds", StrikeKind::waggle, false, {}, {0, 0, 0}},
                                   {"Thrust: blocked", StrikeKind::thrust, true, {}},
                                   {"Curling cut, knees to head: blocked", StrikeKind::unusual, true, {}}}};

} // namespace

int main() {
    std::vector<double> microseconds;
    const auto timed = [&](const game::Swordplay&, double, const std::function<void()>& step) {
        const auto start = std::chrono::steady_clock::now();
        step();
        microseconds.push_back(
            std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    };
    bool met = true;
    int undecided = 0;
    int repeated = 0;
    fmt::print("| {} strikes each | easy | normal | hard |\n| --- | --- | --- | --- |\n", strikes);
    for (const Row& row : rows) {
        fmt::print("| {} |", row.name);
        for (std::size_t level = 0; level < game::difficulty_names.size(); ++level) {
            const auto results =
                testing::hold_tournament(row.kind, static_cast<game::Difficulty>(level), strikes, timed);
            const double percent = 100.0 * (row.counts_blocks ? results.blocked : results.landed) / strikes;
            met = met && percent >= row.least[level] && percent <= row.most[level];
            if (row.kind != StrikeKind::waggle) {
                undecided += strikes - results.blocked - results.landed;
                repeated += results.repeated;
            }
            fmt::print(" {:.1f}% |", percent);
        }
        fmt::print("\n");
    }
    std::sort(microseconds.begin(), microseconds.end());
    const double slow = microseconds[microseconds.size() * 99 / 100];
    fmt::print("\nCuts, feints and thrusts with no outcome: {}; with more than one: {}\n", undecided, repeated);
    fmt::print("A step takes {:.1f} µs at the median and {:.1f} µs at the 99th percentile, over {} steps\n",
               microseconds[microseconds.size() / 2], slow, microseconds.size());
    return met && slow < slowest_step_us ? 0 : 1;
}
