#include "tests/support/catch.hpp"

#include <marionette/avatar.hpp>

namespace marionette {

TEST_CASE("a blink is a VRM's expression, or else one scheme of morphs by name") {
    const auto shut = [](std::initializer_list<const char*> names, std::vector<Expression> expressions = {}) {
        Model model{.vrm = {.expressions = std::move(expressions)}};
        for (const char* name : names) {
            model.morphs.push_back({name});
        }
        std::vector<float> weights(names.size());
        add_expression(blink_expression(model), 1, weights);
        return weights;
    };
    using Weights = std::vector<float>;
    CHECK(shut({"eyesClosed", "eyeBlinkLeft", "jawOpen", "blendShape1.eyeBlinkRight"}) == Weights{0, 1, 0, 1});
    CHECK(shut({"mouthOpen", "eyesClosed"}) == Weights{0, 1});
    CHECK(shut({"Face.M_F00_000_00_Fcl_EYE_Close", "Fcl_EYE_Close_L"}) == Weights{1, 0});
    CHECK(shut({"あ", "まばたき"}) == Weights{0, 1});
    CHECK(shut({"blinker"}) == Weights{0});
    CHECK(shut({"a", "b", "blink"}, {{"blinkLeft", {{0}}}, {"blink", {{1, 0.5F}}}}) == Weights{0, 0.5F, 0});
    CHECK(shut({"a", "b"}, {{"blink"}, {"blinkLeft", {{0}}}, {"blinkRight", {{1}}}}) == Weights{1, 1});
}

TEST_CASE("a binary expression is all or nothing, and none takes a morph past 1") {
    std::array weights{0.0F, 0.7F};
    add_expression({"", {{0}}, true}, 0.5, weights);
    CHECK(weights[0] == 0);
    add_expression({"", {{0}, {1}}, true}, 0.6, weights);
    CHECK(weights == std::array{1.0F, 1.0F});
}

TEST_CASE("eyes shut fully 15 times a minute, at uneven times that the seed decides") {
    const auto starts = [](std::uint32_t seed) {
        std::vector<int> frames;
        for (int frame = 1; frame < 60 * 90; ++frame) {
            if (blink_at(frame / 90.0, seed) == 1 && blink_at((frame - 1) / 90.0, seed) < 1) {
                frames.push_back(frame);
            }
        }
        return frames;
    };
    const std::vector<int> frames = starts(0);
    REQUIRE(frames.size() == 15);
    CHECK(frames[0] > 90);
    CHECK(frames[2] - frames[1] != frames[1] - frames[0]);
    CHECK(blink_at(frames[0] / 90.0 + 0.25) == 0);
    CHECK(starts(1) != frames);
}

} // namespace marionette
