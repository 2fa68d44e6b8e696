// Single strokes at the opponent, who stands and defends.
#include "tests/app/game/strikes.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace game;
namespace {

using testing::clearance;
using testing::hold_tournament;
using testing::Sparring;
using testing::StrikeKind;

constexpr Vec3 up{0, 1, 0};
constexpr Rigid head{{0, 1.6, 0}};
constexpr double dt = 1.0 / 90;

/// The blocks and hits of a motion of the player's sword.
std::vector<Clash> play_out(Sparring& play, double seconds, const std::function<Rigid(double)>& grip,
                            double step = dt) {
    std::vector<Clash> outcomes;
    for (int frame = 0; frame * step < seconds; ++frame) {
        std::ranges::copy_if(play.step(head, grip(frame * step), step), std::back_inserter(outcomes),
                             [](const Clash& clash) { return clash.wounds() || clash.stops(); });
    }
    return outcomes;
}

/// Swung from a shoulder behind the opponent, where it does not guard. With no roll, the flat leads.
Rigid from_behind(double yaw, double roll = 0, double height = 1.25) {
    return Rigid{{0, height, -2.5}, glm::angleAxis(half_turn + yaw, up)} *
           Rigid{{0, 0, -0.45}, glm::angleAxis(roll, Vec3{0, 0, 1})};
}

TEST_CASE("a small tournament: plain cuts are blocked, feints land less as it gets harder, and waggling does nothing") {
    const auto level = GENERATE(Difficulty::easy, Difficulty::normal, Difficulty::hard);
    const auto index = static_cast<std::size_t>(level);
    CAPTURE(index);
    const testing::Results cuts = hold_tournament(StrikeKind::cut, level, 200);
    CHECK(cuts.blocked >= std::array{100, 170, 194}[index]);
    CHECK(cuts.blocked <= std::array{150, 200, 200}[index]);
    CHECK(cuts.repeated == 0);
    const int feints = hold_tournament(StrikeKind::feint, level, 200).landed;
    CHECK(feints >= std::array{140, 90, 40}[index]);
    CHECK(feints <= std::array{200, 130, 80}[index]);
    CHECK(hold_tournament(StrikeKind::waggle, level, 100).landed == 0);
}

TEST_CASE("a quicker opponent beats more thrusts aside, and one with a buckler stops more still") {
    const int easy = hold_tournament(StrikeKind::thrust, Difficulty::easy, 60).blocked;
    const int hard = hold_tournament(StrikeKind::thrust, Difficulty::hard, 60).blocked;
    CHECK(hard > std::max(easy, 30));
    CHECK(hold_tournament(StrikeKind::thrust, Difficulty::hard, 60, {}, Rung::buckler).blocked > hard);
}

TEST_CASE("the opponent reacts after its reaction time, and no sooner") {
    const auto [level, reaction] = GENERATE(std::pair{Difficulty::easy, 0.35}, std::pair{Difficulty::normal, 0.25},
                                            std::pair{Difficulty::hard, 0.15});
    const bool practice = GENERATE(true, false);
    Sparring still({level, practice});
    Sparring moved({level, practice});
    int frame = 0;
    const auto sword = [](const Sparring& play) { return play.duel.posture(opponent).sword.position; };
    for (; frame < 200 && sword(still) == sword(moved); ++frame) {
        const auto grip = [](double yaw) { return Rigid{{0.2, 1.3, -0.1}, glm::angleAxis(yaw, up)}; };
        still.step(head, grip(-0.9), dt);
        moved.step(head, grip(frame < 90 ? -0.9 : 0.9), dt);
    }
    CHECK_THAT((frame - 91) * dt, WithinAbs(reaction + dt / 2, dt));
}

TEST_CASE("a blade that rests in the opponent does nothing, and two cuts 0.4 s apart are two hits") {
    Sparring play({.practice = true});
    CHECK(play_out(play, 3, [](double) { return from_behind(0); }).empty());
    REQUIRE(clearance(blade_of(play.duel.fighter(player).sword()), play.duel.fighter(opponent).hit_boxes()) < 0);
    CHECK(play_out(play, 1, [](double time) { return from_behind(0.9 * time); }).empty());
    const auto cuts =
        play_out(play, 0.8, [](double time) { return from_behind(0.9 * std::cos(half_turn * time / 0.4)); });
    REQUIRE(cuts.size() == 2);
    for (const Clash& cut : cuts) {
        CHECK(cut.kind == Clash::Kind::hit);
        CHECK(cut.by == player);
    }
}

TEST_CASE("a cut at 40 m/s that no frame shows in the body has one outcome") {
    const double rate = GENERATE(45.0, 72.0, 144.0, 500.0);
    const double phase = GENERATE(0.0, 0.004, 0.009, 0.015);
    Sparring play({.practice = true});
    const auto grip = [&](double time) { return from_behind(std::clamp((0.5 + phase - time) * 40 / 1.35, -1.5, 1.5)); };
    CHECK(play_out(play, 1, grip, 1 / rate).size() == 1);
}

TEST_CASE("a blow counts by its commitment, its edge and where it lands") {
    const auto damage = [](double from_rad, double speed, double roll, double height) {
        Sparring play({.practice = true});
        const auto outcomes = play_out(play, 2, [&](double time) {
            return from_behind(std::clamp(from_rad + (0.5 - time) * speed / 1.35, -1.5, from_rad), roll, height);
        });
        return outcomes.empty() ? 0 : outcomes.at(0).damage;
    };
    constexpr double edge = half_turn / 2;
    CHECK(damage(1.5, 8, edge, 1.25) == 25);
    CHECK(damage(1.5, 8, -edge, 1.25) == 25);
    CHECK(damage(1.5, 8, 0, 1.25) == 13);
    CHECK(damage(1.5, 8, edge, 0.6) == 13);
    const int half_hearted = damage(0.7, 3.6, edge, 1.25);
    CHECK(half_hearted > 12);
    CHECK(half_hearted < 19);
    CHECK(damage(1.5, 2, edge, 1.25) == 0);
    CHECK(damage(0.4, 8, edge, 1.25) == 0);
}

TEST_CASE("a hit holds the blade and the opponent still for a moment, but never the hand") {
    Sparring play({.practice = true});
    const auto grip = [&] { return from_behind(std::clamp(4.5 - 6 * play.time, -1.5, 1.5)); };
    while (play.duel.bout().tally().hits[player] == 0 && play.time < 2) {
        play.step(head, grip(), dt);
    }
    const std::array stopped{play.duel.posture(player).sword.position,
                             play.duel.computer().fencer().posture().head.position};
    for (int frame = 0; frame < 5; ++frame) {
        play.step(head, grip(), dt);
    }
    CHECK(play.duel.posture(player).sword.position == stopped[0]);
    CHECK(play.duel.computer().fencer().posture().head.position == stopped[1]);
    CHECK(glm::distance(play.duel.real_grip().position, stopped[0]) > 0.1);
    for (int frame = 0; frame < 20; ++frame) {
        play.step(head, grip(), dt);
    }
    CHECK(glm::distance(play.duel.computer().fencer().posture().head.position, stopped[1]) > 0.02);
}

} // namespace
} // namespace marionette
