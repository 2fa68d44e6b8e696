#include "tests/app/game/bouts.hpp"
#include "tests/support/catch.hpp"

#include <numeric>

namespace marionette {
using namespace game;
namespace {

constexpr double dt = 1.0 / 60;

struct Session : testing::Sparring {
    explicit Session(DuelOptions chosen = {}) : Sparring(std::move(chosen)) {
        options.save_scores = [this](const Scores& scores) { saved.push_back(scores); };
    }

    void step() {
        pose = script ? script(*this, clashes, dt) : pose;
        clashes = Sparring::step(pose.head, pose.grip, dt);
        REQUIRE(duel.prompt().size() <= Coach::longest_prompt);
        if (!told.ends_with(duel.prompt())) {
            told += duel.prompt();
        }
    }

    void wait(double seconds) {
        for (const double end = time + seconds; time < end;) {
            step();
        }
    }

    Bout::Phase finish() {
        for (const double end = time + 400; !duel.bout().is_over() && time < end;) {
            step();
        }
        return duel.bout().phase();
    }

    void pull_trigger(std::size_t hand) {
        wait(2);
        input.hands[hand].buttons.trigger = 1;
        step();
        input.hands[hand].buttons.trigger = 0;
    }

    /// It tries again after a loss, as a player would.
    bool win() {
        for (int tries = 0; tries < 6 && finish() != Bout::Phase::won; ++tries) {
            duel.restart();
            clashes = {};
        }
        return duel.bout().phase() == Bout::Phase::won;
    }

    testing::Script script;
    testing::FlailPose pose{{{0, 1.6, 0}}, {{0.2, 0.9, 0.4}, {0, 0, 1, 0}}};
    std::span<const Clash> clashes;
    std::vector<Scores> saved;
    std::string told;
};

TEST_CASE("a player who does nothing is taught each step, loses two rounds, and restarts with the other hand") {
    Session session({.difficulty = Difficulty::easy});
    session.by_mouse = GENERATE(false, true);
    REQUIRE(session.finish() == Bout::Phase::lost);
    CHECK(session.duel.bout().tally().rounds == std::array{0, 2});
    session.pull_trigger(left);
    CHECK(session.duel.bout().phase() == Bout::Phase::salute);
    CHECK(session.duel.bout().tally().health == std::array{100, 100});
    CHECK(session.options.hand == left);
    CHECK(session.options.rung == Rung::sabre);
    CHECK(session.saved.empty());

    session.finish();
    for (const char* word : {"on guard", "glows", "parry", "cut at", "Feint"}) {
        CHECK_THAT(session.told, mentions(word));
    }
    for (const char* word : {"mouse", "left button", "Press F", "Tab"}) {
        CHECK((session.told.find(word) != std::string::npos) == session.by_mouse);
    }
    CHECK((session.told.find("trigger") == std::string::npos) == session.by_mouse);
}

TEST_CASE("after a bout, every hit on the player has its line and cause, and the replay ends with the last") {
    Session session;
    session.finish();
    const Clash last = session.clashes.back();
    session.wait(3);
    const Bout& bout = session.duel.bout();
    int hits = 0;
    for (const auto& lines : bout.wounds()) {
        hits += std::accumulate(lines.begin(), lines.end(), 0);
    }
    CHECK(hits == 8);
    CHECK(bout.wounds()[static_cast<std::size_t>(last.cause)][static_cast<std::size_t>(last.line.value())] > 0);

    const Replay& replay = bout.replay();
    const double when = replay.seconds() - 1.2;
    REQUIRE(when > 1.5);
    REQUIRE(replay.outcome_between(when - 0.02, when + 0.02));
    CHECK(replay.outcome_between(when - 0.02, when + 0.02)->position == last.position);
    const Segment blade = blade_of(replay.at(when).postures[opponent].sword);
    CHECK(glm::distance(closest_points(blade, {last.position, last.position}).from, last.position) < 0.08);
}

TEST_CASE("each win climbs a rung and is saved, with the score only if that beats the best") {
    const int best = GENERATE(0, 1'000'000);
    Session session({.difficulty = Difficulty::easy, .scores = {.best = {best, 7, 9}}});
    session.script = testing::fencing(1);
    for (const Rung rung : {Rung::sabre, Rung::buckler, Rung::longsword}) {
        CHECK(session.duel.rung() == rung);
        const int before = session.options.scores.best[0];
        REQUIRE(session.win());
        const int score = session.duel.bout().tally().score;
        CHECK(score > 800);
        REQUIRE(session.saved.size() == static_cast<std::size_t>(rung) + 1);
        CHECK(session.saved.back() == Scores{{std::max(before, score), 7, 9}, {static_cast<int>(rung) + 1, 0, 0}});
        session.pull_trigger(right);
    }
    CHECK(session.duel.rung() == Rung::longsword);
}

TEST_CASE("a win out of order climbs no rung") {
    Session session({.difficulty = Difficulty::easy, .rung = Rung::longsword});
    session.script = testing::fencing(1);
    REQUIRE(session.win());
    CHECK(session.options.scores.ladder == std::array{0, 0, 0});
}

TEST_CASE("a drill gets faster with each block, ends at the fourth hit, and keeps its best") {
    Session session({.drill = true});
    session.script = testing::fencing(2);
    std::vector<double> blocks;
    while (!session.duel.bout().is_over() && session.time < 400) {
        session.step();
        if (session.duel.bout().tally().score > static_cast<int>(blocks.size())) {
            blocks.push_back(session.time);
        }
    }
    REQUIRE(session.duel.bout().phase() == Bout::Phase::drill_over);
    REQUIRE(blocks.size() > 12);
    std::adjacent_difference(blocks.begin(), blocks.end(), blocks.begin());
    // The shortest of the last few, as a hit between two blocks doubles the time.
    CHECK(*std::min_element(blocks.end() - 4, blocks.end()) < 0.8 * std::accumulate(&blocks[1], &blocks[5], 0.0) / 4);
    CHECK(session.duel.bout().tally().hits == std::array{0, 4});
    CHECK(session.saved == std::vector<Scores>{{.drill = static_cast<int>(blocks.size())}});
}

TEST_CASE("the bout stands still while focus or tracking is lost") {
    const int lost = GENERATE(0, 1, 2);
    Session session;
    while (session.duel.computer().menace() < 0.5 && session.time < 60) {
        session.step();
    }
    Input& input = session.input;
    bool& flag = *std::array{&input.focused, &input.head_tracked, &input.hands[right].tracked}[lost];
    const Vec3 tip = tip_of(session.duel.posture(opponent).sword);
    flag = false;
    session.wait(20);
    CHECK_THAT(std::string(session.duel.prompt()), mentions("Paused"));
    CHECK(tip_of(session.duel.posture(opponent).sword) == tip);
    flag = true;
    session.wait(0.4);
    CHECK(tip_of(session.duel.posture(opponent).sword) == tip);
    session.wait(2);
    CHECK(session.duel.bout().tally().health[player] < full_health);
}

TEST_CASE("neither blinks of the tracking nor recentring put off its attacks") {
    const bool recentres = GENERATE(false, true);
    Session session;
    while (!session.duel.bout().is_over() && session.time < 90) {
        session.wait(recentres ? 0.25 : 1.2);
        session.input.hands[right].tracked = recentres;
        if (recentres) {
            session.duel.face_player();
        }
        session.step();
        session.input.hands[right].tracked = true;
    }
    CHECK(session.duel.bout().phase() == Bout::Phase::lost);
}

TEST_CASE("a change of hands is no stroke") {
    Session session({.practice = true});
    const auto behind = [](double x) { return Rigid{{x, 1.3, -2}, {0, 0, 1, 0}}; };
    session.off_hand = behind(-0.35);
    session.pose.grip = behind(0.35);
    for (int change = 0; change < 6; ++change) {
        session.wait(1);
        session.options.hand = 1 - session.options.hand;
    }
    CHECK(session.duel.bout().tally().hits[player] == 0);
}

} // namespace
} // namespace marionette
