// Edits that cannot keep all of a clip must refuse, or say what they drop.
#include "app/editor/document/convert_to_keys.hpp"
#include "app/editor/document/key_edits.hpp"
#include "app/editor/document/skeleton_edits.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace editor;
namespace {

/// A slider along X, with a tip.
Document cart_with(Clip clip, const Range& limits = {}) {
    Model model{Skeleton({{.name = "cart", .kind = JointKind::slider, .axis = {1, 0, 0}, .limits = {limits}},
                          {.name = "tip", .parent = 0, .origin = {{0, 1, 0}}}})};
    model.clips = {std::move(clip)};
    return document_of(std::move(model));
}

/// Goes through `places` along X, at `rate` samples a second.
Clip sampled(const std::vector<float>& places, double rate, double start = 0) {
    Track track;
    for (const float place : places) {
        track.times.push_back(start + static_cast<double>(track.times.size()) / rate);
        track.values.insert(track.values.end(), {place, 0, 0});
    }
    return {.start = start, .end = track.times.back(), .tracks = {track}};
}

std::vector<float> zigzag(std::size_t count) {
    std::vector<float> places(count);
    for (std::size_t index = 1; index < count; index += 2) {
        places[index] = 1;
    }
    return places;
}

Document keyed_at(const std::vector<int>& frames) {
    Document document = cart_with({});
    for (const int frame : frames) {
        document.frame = frame;
        key_current_pose(document);
    }
    return document;
}

std::string only(const Result<Losses>& losses) {
    REQUIRE(losses->size() == 1);
    return *losses->begin();
}

TEST_CASE("a clip that outlasts the timeline is not cut short by conversion") {
    Document document = cart_with(sampled({0, 1}, 1.0 / 40'000)); // 1,200,000 frames at 30 a second.
    const std::shared_ptr<const Clip> before = document.clips[0];
    const Result<Losses> converted = GENERATE(true, false) ? convert_to_keys(document) : delete_joint(document, 0);
    REQUIRE_FALSE(converted);
    CHECK_THAT(converted.error().message, mentions("1200000 frames") && mentions("1000000"));
    CHECK(document.clips[0] == before);
}

TEST_CASE("conversion keeps the last pose of a clip that ends between two frames") {
    Document document = cart_with(sampled({0, 1}, 1 / GENERATE(0.11, 0.01)));
    CHECK(convert_to_keys(document)->empty());
    CHECK(document.keyed().keys.front().pose->values[0][0] == 0);
    CHECK_THAT(document.keyed().keys.back().pose->values[0][0], WithinAbs(1, 1e-9));
}

TEST_CASE("conversion keeps every sample of a track that is denser than the timeline") {
    Document document = cart_with(sampled(zigzag(121), 120));
    document.frame = 15;
    CHECK(convert_to_keys(document)->empty());
    CHECK(document.keyed().rate == 120);
    CHECK(document.frame == 60);
    REQUIRE(document.keyed().keys.size() == 121);
    for (const Keyframe& key : document.keyed().keys) {
        CHECK_THAT(key.pose->values[0][0], WithinAbs(key.frame % 2, 1e-9));
    }
}

TEST_CASE("conversion says what it cannot keep") {
    Document too_dense = cart_with(sampled(zigzag(1001), 1000));
    CHECK_THAT(only(convert_to_keys(too_dense)), mentions("240 of the clip's 1000 samples"));

    Document too_far = cart_with(sampled({0, 2}, 1), {0, 1});
    CHECK_THAT(only(convert_to_keys(too_far)), mentions("\"cart\"") && mentions("limits"));

    Document growing =
        cart_with({.end = 1, .tracks = {{1, Property::scale, Interpolation::linear, {0, 1}, {1, 1, 1, 2, 2, 2}}}});
    CHECK_THAT(only(set_parent(growing, 1, no_joint)), mentions("\"tip\"") && mentions("scale"));

    Document late = cart_with(sampled({0, 1}, 1, 5));
    CHECK_THAT(only(convert_to_keys(late)), mentions("not at 5 s"));

    const Curve cycling{.keys = {{0, 0}, {1, 1}}, .after = Extrapolation::cycle};
    Document endless = cart_with({.end = 1, .curves = {{0, Property::position, {cycling}}}});
    CHECK_THAT(only(convert_to_keys(endless)), mentions("past its ends"));
}

TEST_CASE("keys are not piled up on the last frame") {
    Document document = keyed_at({0, 10, 600'000});
    const std::shared_ptr<const Clip> before = document.clips[0];
    CHECK_FALSE(paste_keys(document, before->keyed.keys));
    CHECK_FALSE(set_rate(document, 60));
    CHECK(document.clips[0] == before);

    document.frame = 400'000;
    REQUIRE(paste_keys(document, before->keyed.keys));
    CHECK(document.keyed().keys.size() == 6);
    CHECK(document.keyed().keys.back().frame == Keyframes::last_frame);
}

TEST_CASE("a rate that is too low for the keys says how much it delays them") {
    Document document = keyed_at({0, 1, 2, 3, 4, 5, 6}); // 0.2 s at 30 a second, and 0.6 s at 10.
    CHECK_THAT(only(set_rate(document, 10)), mentions("0.40 s later"));
}

} // namespace
} // namespace marionette
