#include "app/game/scores.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_file.hpp"

namespace marionette {
using namespace game;
namespace {

TEST_CASE("scores of each version are read") {
    CHECK(read_scores(SAMPLES "/scores_version_1.json").or_throw() == Scores{.best = {2150, 1480, 0}});
    const Scores scores = read_scores(SAMPLES "/scores_version_2.json").or_throw();
    CHECK(scores == Scores{.best = {2150, 1480, 0}, .ladder = {3, 1, 0}, .drill = 23});
    CHECK(scores.next_rung(Difficulty::easy) == Rung::longsword);
    CHECK(scores.next_rung(Difficulty::normal) == Rung::buckler);
    CHECK(scores.next_rung(Difficulty::hard) == Rung::sabre);
}

TEST_CASE("saving scores keeps the higher of each") {
    const ScratchFile file("\xEF\xBB\xBF{\"easy\": 50,\r\n \"hard\": 900, \"hard_ladder\": 2}\r\n");
    REQUIRE(save_scores({{70, 5, 10}, {1, 0, 1}, 12}, file.path()));
    CHECK(read_scores(file.path()).or_throw() == Scores{{70, 5, 900}, {1, 0, 2}, 12});
}

TEST_CASE("a file of scores that cannot be read is named with its line, and never overwritten") {
    const auto [text, cause] =
        GENERATE(std::pair{"{\n\"version\": 3}", ":2: the scores are of version 3"},
                 std::pair{"{\n\n\"easy\": -1}", ":3: easy is -1"}, std::pair{"{\"hard\": \"many\"}", ":1: hard"},
                 std::pair{"{\"easy\": 1,\n\"easy_ladder\": 4}", ":2: easy_ladder is 4, and must be from 0 to 3"},
                 std::pair{"[]", ":1: the scores are an"});
    const ScratchFile file(text);
    CHECK_FALSE(save_scores({.best = {1, 1, 1}}, file.path()));
    const Result<Scores> scores = read_scores(file.path());
    REQUIRE_FALSE(scores);
    CHECK_THAT(scores.error().message, mentions(cause));
}

} // namespace
} // namespace marionette
