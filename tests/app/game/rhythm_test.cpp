#include "app/game/dice.hpp"
#include "app/game/rhythm.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace game;
namespace {

/// Gives the period at the end.
std::optional<double> watch(Rhythm& rhythm, double seconds, const auto& point_at) {
    for (int tick = 0; tick * tick_s < seconds; ++tick) {
        rhythm.watch(point_at(tick * tick_s));
    }
    return rhythm.period_s();
}

TEST_CASE("a rhythm is found within four periods and three seconds, and lost soon after it stops") {
    const double period = GENERATE(0.23, 0.5, 1.37, 2.0, 4.6, 9.5);
    CAPTURE(period);
    Rhythm rhythm;
    const std::optional<double> found = watch(rhythm, 3 + 4 * period, [&](double time) {
        return Vec3{std::sin(full_turn * time / period), 0.3 * std::cos(2 * full_turn * time / period), 0};
    });
    REQUIRE(found);
    CHECK_THAT(std::remainder(*found, period), WithinAbs(0, 0.023));
    CHECK(*found > period / 2);
    const double then = 3 + 4 * period + 0.25;
    CHECK_THAT(rhythm.predict(0.25).value().x,
               WithinAbs(std::sin(full_turn * then / period), 0.03 * full_turn / period));
    CHECK_FALSE(watch(rhythm, 1, [](double) { return Vec3{1.5, 1, 0}; }));
}

TEST_CASE("no rhythm is found in a tremor, or in moves at random times") {
    Rhythm tremor;
    CHECK_FALSE(watch(tremor, 20, [](double time) { return Vec3{0.03 * std::sin(9 * time), 1, 0}; }));

    Rhythm rhythm;
    Dice dice(4);
    Vec3 point{0};
    for (int move = 0; move < 200; ++move) {
        const Vec3 goal{dice.between(-1, 1), dice.between(-1, 1), 0};
        REQUIRE_FALSE(watch(rhythm, dice.between(0.3, 1.5), [&](double) { return point += 0.05 * (goal - point); }));
    }
}

} // namespace
} // namespace marionette
