#include "app/game/duel.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_file.hpp"

#include <marionette/geometry.hpp>

namespace marionette {
using namespace game;
namespace {

constexpr double dt = 1.0 / 60;
constexpr Vec3 up{0, 1, 0};

struct Bout {
    DuelOptions options;
    Duel duel{options};
    Input input{.focused = true, .head_tracked = true, .hands = {{{.tracked = true}, {.tracked = true}}}};
    Rigid grip{{0.2, 0.9, 0.4}, glm::angleAxis(half_turn, up)};
    double time = 0;

    void step() {
        time += dt;
        std::ignore = duel.step(input, {grip, grip}, SolverKind::automatic, dt);
    }

    void wait(double seconds) {
        for (const double end = time + seconds; time < end;) {
            step();
        }
    }

    /// With cuts from behind the opponent, if `fighting`.
    void finish(bool fighting) {
        while (duel.phase() != Duel::Phase::won && duel.phase() != Duel::Phase::lost && time < 300) {
            if (fighting) {
                const Rigid shoulder{{0, 1.2, 1.2}, glm::angleAxis(std::cos(7 * time), up)};
                grip = duel.swordplay().fencer().place() * shoulder * Rigid{{0, 0, -0.45}};
            }
            step();
        }
    }
};

TEST_CASE("a player who does nothing is taught each step, loses two rounds, and restarts with the other hand") {
    Bout bout;
    bout.wait(1);
    std::string told;
    for (int second = 0; second < 30; ++second) {
        bout.wait(1);
        told += bout.duel.prompt();
    }
    for (const char* word : {"on guard", "cut at", "Feint", "glows", "parry"}) {
        CHECK_THAT(told, mentions(word));
    }
    bout.finish(false);
    REQUIRE(bout.duel.phase() == Duel::Phase::lost);
    CHECK(bout.duel.tally().rounds == std::array{0, 2});
    CHECK(bout.options.best == BestScores{});

    bout.wait(2);
    bout.input.hands[left].buttons.trigger = 1;
    bout.step();
    CHECK(bout.duel.phase() == Duel::Phase::salute);
    CHECK(bout.duel.tally().health == std::array{100, 100});
    CHECK(bout.options.hand == left);
}

TEST_CASE("a win is saved only if it beats the best at that difficulty") {
    const int best = GENERATE(0, 1'000'000);
    Bout bout{.options = {.best = {7, best, 9}}};
    std::vector<BestScores> saved;
    bout.options.save_best = [&](const BestScores& scores) { saved.push_back(scores); };
    bout.finish(true);
    REQUIRE(bout.duel.phase() == Duel::Phase::won);
    CHECK(bout.duel.tally().score > 800);
    CHECK(saved == (best == 0 ? std::vector<BestScores>{{7, bout.duel.tally().score, 9}} : std::vector<BestScores>{}));
}

TEST_CASE("the bout stands still while focus or tracking is lost") {
    const int lost = GENERATE(0, 1, 2);
    Bout bout;
    while (bout.duel.swordplay().opponent().menace() < 0.5 && bout.time < 60) {
        bout.step();
    }
    bool& flag = *std::array{&bout.input.focused, &bout.input.head_tracked, &bout.input.hands[right].tracked}[lost];
    const Vec3 tip = tip_of(bout.duel.swordplay().fencer().sword());
    flag = false;
    bout.wait(20);
    CHECK_THAT(std::string(bout.duel.prompt()), mentions("Paused"));
    CHECK(tip_of(bout.duel.swordplay().fencer().sword()) == tip);
    CHECK(bout.duel.tally().health[0] == full_health);
    flag = true;
    bout.wait(8);
    CHECK(bout.duel.tally().health[0] < full_health);
}

TEST_CASE("best scores of version 1 are read, and saving keeps the higher of each") {
    CHECK(read_scores(SAMPLE_SCORES).or_throw() == BestScores{2150, 1480, 0});
    const ScratchFile file("\xEF\xBB\xBF{\"easy\": 50,\r\n \"hard\": 900}\r\n");
    REQUIRE(save_scores({70, 5, 10}, file.path()));
    CHECK(read_scores(file.path()).or_throw() == BestScores{70, 5, 900});
}

TEST_CASE("a file of scores that cannot be read is named with its line, and never overwritten") {
    const auto [text, cause] =
        GENERATE(std::pair{"{\n\"version\": 2}", ":2: the scores are of version 2"},
                 std::pair{"{\n\n\"easy\": -1}", ":3: easy is -1"}, std::pair{"{\"hard\": \"many\"}", ":1: hard"},
                 std::pair{"[]", ":1: the scores are an"});
    const ScratchFile file(text);
    CHECK_FALSE(save_scores({1, 1, 1}, file.path()));
    const Result<BestScores> scores = read_scores(file.path());
    REQUIRE_FALSE(scores);
    CHECK_THAT(scores.error().message, mentions(cause));
}

} // namespace
} // namespace marionette
