#include "tests/app/game/strikes.hpp"
#include "tests/support/catch.hpp"

#include <marionette/geometry.hpp>

namespace marionette {
using namespace game;
namespace {

using testing::clearance;
using testing::hold_tournament;
using testing::practice_place;
using testing::StrikeKind;

constexpr Vec3 up{0, 1, 0};
constexpr Rigid head{{0, 1.6, 0}};
constexpr double dt = 1.0 / 90;

/// The outcomes of a motion of the player's sword, touches aside.
std::vector<Clash> play_out(Swordplay& play, double seconds, const std::function<Rigid(double)>& grip,
                            OpponentMode mode = OpponentMode::stand, double step = dt) {
    std::vector<Clash> outcomes;
    for (int frame = 0; frame * step < seconds; ++frame) {
        for (const Clash& clash : play.step({head, grip(frame * step)}, mode, SolverKind::automatic, step)) {
            if (clash.kind != Clash::Kind::touch) {
                outcomes.push_back(clash);
            }
        }
    }
    return outcomes;
}

/// Swung from a shoulder behind the opponent, where it does not guard.
Rigid from_behind(double yaw) {
    return Rigid{{0, 1.25, -2.5}, glm::angleAxis(half_turn + yaw, up)} * Rigid{{0, 0, -0.45}};
}

/// The worst violation of each limit on the opponent's arm and sword.
struct Strain {
    double hand_speed = 0;
    double turn_speed = 0;
    double bone_error = 0;
    double elbow_bend = 0;
    double wrist_bend = 0;
    double grip_error = 0;
    double self_clearance = 1;

    void note(const Fencer& fencer, const Stance& before, double seconds) {
        const Stance& now = fencer.stance();
        const ArmPose& arm = fencer.body().arms[1];
        const Vec3 upper = arm.forearm.position - arm.upper_arm.position;
        const Vec3 lower = arm.hand.position - arm.forearm.position;
        const auto angle = [](const Vec3& a, const Vec3& b) { return angle_between({1, 0, 0, 0}, shortest_arc(a, b)); };
        hand_speed = std::max(hand_speed, glm::distance(now.hand, before.hand) / seconds);
        turn_speed = std::max(turn_speed, angle(pointing(sword_in(now)), pointing(sword_in(before))) / seconds);
        bone_error = std::max({bone_error, std::abs(glm::length(upper) - fencer.proportions().upper_arm),
                               std::abs(glm::length(lower) - fencer.proportions().forearm)});
        elbow_bend = std::max(elbow_bend, angle(upper, lower));
        wrist_bend = std::max(wrist_bend, angle(-lower, arm.hand.orientation * up));
        grip_error = std::max(grip_error, glm::distance(arm.hand * -wrist_in_right_grip, fencer.sword().position));
        self_clearance = std::min(self_clearance, clearance(blade_of(fencer.sword()), fencer.hit_boxes()));
    }

    void check(const Agility& limits) const {
        CHECK(hand_speed <= limits.speed + 1e-9);
        CHECK(hand_speed > 1);
        CHECK(turn_speed <= limits.turn_speed + 1e-6);
        CHECK(bone_error < 1e-6);
        CHECK(elbow_bend <= glm::radians(152.01));
        CHECK(wrist_bend <= glm::radians(80.0));
        CHECK(grip_error < 0.005);
        CHECK(self_clearance > 0);
    }
};

TEST_CASE("a small tournament: plain cuts are blocked, feints land, and waggling does nothing") {
    const auto level = GENERATE(Difficulty::easy, Difficulty::normal, Difficulty::hard);
    const auto index = static_cast<std::size_t>(level);
    CAPTURE(index);
    const testing::Results cuts = hold_tournament(StrikeKind::cut, level, 200);
    CHECK(cuts.blocked >= std::array{100, 170, 194}[index]);
    CHECK(cuts.blocked <= std::array{150, 200, 200}[index]);
    CHECK(cuts.repeated == 0);
    CHECK(hold_tournament(StrikeKind::feint, level, 100).landed >= std::array{70, 50, 20}[index]);
    CHECK(hold_tournament(StrikeKind::waggle, level, 100).landed == 0);
}

TEST_CASE("a quicker opponent beats more thrusts aside") {
    const int easy = hold_tournament(StrikeKind::thrust, Difficulty::easy, 60).blocked;
    const int hard = hold_tournament(StrikeKind::thrust, Difficulty::hard, 60).blocked;
    CHECK(hard > std::max(easy, 30));
}

TEST_CASE("in defence, the opponent keeps to its speed and joint limits, and its blade out of itself") {
    const auto level = GENERATE(Difficulty::easy, Difficulty::hard);
    Strain strain;
    for (const StrikeKind kind : {StrikeKind::feint, StrikeKind::waggle, StrikeKind::thrust, StrikeKind::unusual}) {
        std::ignore = hold_tournament(kind, level, 60, [&](const Swordplay& play, double seconds, const auto& step) {
            const Stance before = play.fencer().stance();
            step();
            strain.note(play.fencer(), before, seconds);
        });
    }
    strain.check(skill_at(level).agility);
}

TEST_CASE("in attack it does too, and it lands on a player of any height who does nothing") {
    const double eyes = GENERATE(1.1, 1.6, 2.0);
    const auto level = GENERATE(Difficulty::easy, Difficulty::hard);
    CAPTURE(eyes);
    Swordplay play(level, 3, practice_place);
    const Vec3 place{0.8, eyes, 0.7};
    Strain strain;
    int cuts = 0;
    int hits = 0;
    for (int frame = 0; frame < 60 * 90; ++frame) {
        const Stance before = play.fencer().stance();
        const bool cutting = play.opponent().act() == Opponent::Act::cut;
        const Rigid out_of_the_way{place + Vec3{0.2, -0.7, 0.5}, glm::angleAxis(half_turn, up)};
        hits += static_cast<int>(
            play.step({{place}, out_of_the_way}, OpponentMode::fight, SolverKind::automatic, dt).size());
        cuts += cutting && play.opponent().act() != Opponent::Act::cut ? 1 : 0;
        strain.note(play.fencer(), before, dt);
    }
    strain.check(skill_at(level).agility);
    CHECK(cuts >= 8);
    CHECK(hits >= cuts);
    CHECK(hits <= cuts + 1);
    const Vec3 seen = inverse(play.fencer().place()) * place;
    CHECK_THAT(seen.x, WithinAbs(0, 0.05));
    CHECK_THAT(seen.z, WithinAbs(-1.22, 0.12));
}

TEST_CASE("the opponent reacts after its reaction time, and no sooner") {
    const auto [level, reaction] = GENERATE(std::pair{Difficulty::easy, 0.35}, std::pair{Difficulty::normal, 0.25},
                                            std::pair{Difficulty::hard, 0.15});
    Swordplay still(level, 1, practice_place);
    Swordplay moved(level, 1, practice_place);
    int frame = 0;
    for (; frame < 200 && still.fencer().sword().position == moved.fencer().sword().position; ++frame) {
        const auto grip = [](double yaw) { return Rigid{{0.2, 1.3, -0.1}, glm::angleAxis(yaw, up)}; };
        std::ignore = still.step({head, grip(-0.9)}, OpponentMode::stand, SolverKind::automatic, dt);
        std::ignore = moved.step({head, grip(frame < 90 ? -0.9 : 0.9)}, OpponentMode::stand, SolverKind::automatic, dt);
    }
    CHECK_THAT((frame - 91) * dt, WithinAbs(reaction, 1.5 * dt));
}

TEST_CASE("a blade that rests in the opponent does nothing, and two cuts 0.4 s apart are two hits") {
    Swordplay play(Difficulty::normal, 1, practice_place);
    CHECK(play_out(play, 3, [](double) { return from_behind(0); }).empty());
    REQUIRE(clearance(blade_of(play.sword()), play.fencer().hit_boxes()) < 0);
    CHECK(play_out(play, 1, [](double time) { return from_behind(0.9 * time); }).empty());
    const auto cuts =
        play_out(play, 0.8, [](double time) { return from_behind(0.9 * std::cos(half_turn * time / 0.4)); });
    REQUIRE(cuts.size() == 2);
    for (const Clash& cut : cuts) {
        CHECK(cut.kind == Clash::Kind::hit);
        CHECK(cut.by == Fighter::player);
    }
}

TEST_CASE("a cut at 40 m/s that no frame shows in the body has one outcome") {
    const double rate = GENERATE(45.0, 72.0, 144.0);
    const double phase = GENERATE(0.0, 0.004, 0.009, 0.015);
    Swordplay play(Difficulty::normal, 1, practice_place);
    const auto grip = [&](double time) { return from_behind(std::clamp((0.5 + phase - time) * 40 / 1.35, -1.5, 1.5)); };
    CHECK(play_out(play, 1, grip, OpponentMode::stand, 1 / rate).size() == 1);
}

TEST_CASE("a blade held across a cut blocks it, and one swung into it parries and opens a riposte") {
    const bool swung = GENERATE(false, true);
    Swordplay play(Difficulty::normal, 5, practice_place);
    std::vector<Clash> outcomes;
    Rigid grip{{0.3, 1, 0.3}, glm::angleAxis(half_turn, up)};
    for (int frame = 0; frame < 900 && outcomes.empty(); ++frame) {
        const Stance& stance = play.fencer().stance();
        if (play.opponent().menace() > 0.8) {
            const Vec3 side = practice_place.orientation * side_at(stance.roll);
            const Vec3 along = glm::cross(side, Vec3{0, 0, 1});
            const double out = 0.15 + (swung ? 0.4 * std::max(stance.tilt - 0.6, 0.0) : 0);
            grip = {Vec3{0, 1.38, -0.35} + out * side - 0.45 * along, shortest_arc({0, 0, -1}, along)};
        }
        outcomes = play_out(
            play, dt / 2, [&](double) { return grip; }, OpponentMode::fight);
    }
    REQUIRE(outcomes.size() == 1);
    CHECK(outcomes[0].by == Fighter::player);
    CHECK(outcomes[0].kind == (swung ? Clash::Kind::parry : Clash::Kind::block));

    const Rigid shoulder{{0, 1.3, 0}};
    const auto cut = [&](double time) {
        const double left = 1.6 * (1 - std::pow(std::max(time - 0.4, 0.0) / 0.5, 2));
        return shoulder * Rigid{.orientation = glm::angleAxis(-left, up)} * Rigid{{0, 0, -0.5}};
    };
    outcomes = play_out(play, 0.95, cut, OpponentMode::follow);
    REQUIRE(outcomes.size() == 1);
    CHECK((outcomes[0].kind == Clash::Kind::riposte) == swung);
}

} // namespace
} // namespace marionette
