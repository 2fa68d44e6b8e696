// What the document's writer accepts, its reader must open.
#include "engine/formats/export.hpp"
#include "engine/formats/readers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_file.hpp"

#include <limits>

namespace marionette::formats {
namespace {

Model arm(const std::function<void(Joint&)>& change = [](Joint&) {}) {
    Joint joint{.name = "arm", .kind = JointKind::hinge};
    change(joint);
    return {Skeleton({joint})};
}

Model reopened(const Model& model) {
    const ScratchFile file(write_document(model).bytes);
    return read_document(file.path(), {});
}

std::shared_ptr<const KeyPose> turned(double angle) {
    return std::make_shared<const KeyPose>(KeyPose{{{angle}}});
}

TEST_CASE("a document past the limit on keys is not written") {
    Model model;
    for (int joint = 0; joint < 1000; ++joint) {
        model.skeleton.add({.kind = JointKind::hinge});
    }
    const auto rest = std::make_shared<const KeyPose>(KeyPose{rest_values(model.skeleton)});
    Keyframes keyed;
    for (int frame = 0; frame <= 25'000; ++frame) {
        keyed.put({frame, rest});
    }
    model.clips = {keyed_clip("first", keyed), keyed_clip("second", keyed)};
    CHECK_THROWS_WITH(write_document(model), mentions("50002 keys of 1000 joints") && mentions("50000000"));
}

TEST_CASE("a joint that the reader would refuse is named, and not written") {
    const double number = GENERATE(1e39, std::numeric_limits<double>::quiet_NaN());
    CHECK_THROWS_WITH(write_document(arm([&](Joint& joint) { joint.origin.position.y = number; })),
                      mentions("the joint \"arm\"") && mentions("3e38"));
}

TEST_CASE("a clip that the reader would refuse is named, and not written") {
    Model model = arm();
    model.clips = {GENERATE(Clip{.keyed = {.keys = {{Keyframes::last_frame + 1, turned(0)}}}},
                            Clip{.keyed = {.keys = {{0, turned(std::numeric_limits<double>::infinity())}}}},
                            Clip{.keyed = {.rate = 1000}},
                            Clip{.end = 1e39, .frames = {.channels = {{0}}, .values = {0, 1}}},
                            Clip{.end = 1, .tracks = {{.times = {1, 0}, .values = {0, 0, 0, 0, 0, 0}}}})};
    model.clips[0].name = "wave";
    CHECK_THROWS_WITH(write_document(model), mentions("the clip \"wave\""));
}

TEST_CASE("a limit of the largest double is read back as no limit") {
    constexpr double largest = std::numeric_limits<double>::max();
    const Model model = reopened(arm([&](Joint& joint) { joint.limits[0] = {-1, largest}; }));
    CHECK(model.skeleton[0].limits[0].min == -1);
    CHECK(model.skeleton[0].limits[0].max >= largest);
}

TEST_CASE("a bookmark that has outlived its clip does not spoil the document") {
    Model model = arm();
    model.clips = {keyed_clip("wave", {.keys = {{0, turned(0.5)}}})};
    model.bookmark = {.clip = 3, .frame = 7};
    const Model read = reopened(model);
    CHECK(read.bookmark.clip == 0);
    CHECK(read.bookmark.frame == 7);
    CHECK(read.clips.at(0).keyed.keys.at(0).pose->values[0][0] == 0.5);
}

TEST_CASE("a document that was edited by hand opens") {
    const ScratchFile file("// Latin-1\n{\"format\": \"marionette\", \"version\": 1, \"joints\": ["
                           "{\"name\": \"\xE9paule\", \"kind\": \"ball\", \"position\": [+1, .5, 2.]}]}");
    const Model model = read_document(file.path(), {});
    CHECK(model.skeleton[0].name == "épaule");
    CHECK(model.skeleton[0].origin.position == Vec3{1, 0.5, 2});
}

} // namespace
} // namespace marionette::formats
