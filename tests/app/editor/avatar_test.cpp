// Edits of the skeleton and of clips keep an avatar's morph tracks, springs and constraints with the right joints.
#include "app/editor/document/convert_to_keys.hpp"
#include "app/editor/document/key_edits.hpp"
#include "app/editor/document/skeleton_edits.hpp"
#include "app/editor/document/undo_stack.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace editor;
namespace {

enum : int { head, hair, tip, hat };

/// Its clip runs from 1 s to 3 s. The head moves in the first half, and the smile in the second.
Document doll() {
    Model model{Skeleton({{.name = "head", .kind = JointKind::free},
                          {.name = "hair", .parent = head, .kind = JointKind::ball, .origin = {{0, 1, 0}}},
                          {.name = "tip", .parent = hair, .kind = JointKind::ball, .origin = {{1, 0, 0}}},
                          {.name = "hat", .parent = head, .kind = JointKind::ball, .origin = {{0, 2, 0}}}})};
    model.morphs = {{"smile"}};
    model.vrm.springs = {{.joints = {{hair, {1, 0, 0}}, {tip, {0, 0, 1}}}}};
    model.vrm.colliders = {{.joint = hair, .offset = {0, 0, 3}}};
    model.vrm.constraints = {{.joint = hat, .source = tip}};
    Clip clip{.start = 1, .end = 3};
    clip.tracks = {{.times = {1, 2}, .values = {0, 0, 0, 1, 0, 0}}};
    clip.morphs = {{.times = {2, 3}, .values = {0, 1}}};
    model.clips = {clip};
    return document_of(std::move(model));
}

float smile_at(const Document& document, double seconds) {
    std::array weights{-1.0F};
    sample_morphs(document.clip(), document.clip().start + seconds, weights);
    return weights[0];
}

TEST_CASE("a deleted joint stops swinging, and its collider stays in place") {
    Document document = doll();
    REQUIRE(delete_joint(document, hair));
    const Model model = model_of(document);
    REQUIRE(model.vrm.springs.at(0).joints.size() == 1);
    CHECK(model.vrm.springs[0].joints[0].joint == model.find("tip"));
    CHECK(model.vrm.colliders.at(0) == SpringCollider{.joint = head, .offset = {0, 1, 3}});
    CHECK(model.vrm.constraints.at(0) == NodeConstraint{.joint = *model.find("hat"), .source = *model.find("tip")});
    CHECK(model_beside_shapes(document).value().vrm == model.vrm);

    REQUIRE(delete_joint(document, *model.find("tip")));
    CHECK(model_of(document).vrm.springs.empty());
    CHECK(model_of(document).vrm.constraints.empty());
}

TEST_CASE("springs follow their joints to a new order") {
    Document document = doll();
    REQUIRE(set_parent(document, hair, hat));
    const Model model = model_of(document);
    REQUIRE(model.find("hair") != hair);
    CHECK(model.vrm.springs.at(0).joints.at(0).joint == model.find("hair"));
    CHECK(model.vrm.constraints.at(0).joint == model.find("hat"));
}

TEST_CASE("morph tracks stay in time with a clip that becomes keys, and outlast its keys") {
    Document document = doll();
    REQUIRE(convert_to_keys(document));
    CHECK(smile_at(document, 1.5) == 0.5F);
    set_keys(document, {});
    add_joint(document, hat, {0, 3, 0});
    CHECK(smile_at(document, 1.5) == 0.5F);
    CHECK(model_of(document, /*keep_empty_clips=*/false).clips.at(0).end == 2);
}

TEST_CASE("undo brings morph tracks back") {
    Document document = doll();
    REQUIRE(convert_to_keys(document));
    const Document before = document;
    set_keys(document, {});
    UndoStack stack;
    stack.push({.document = before});
    stack.push({.document = document});
    std::ignore = stack.pop();
    CHECK(smile_at(stack.pop().document, 1.5) == 0.5F);
}

TEST_CASE("new meshes take over the tracks of morphs with their names") {
    Document document = doll();
    set_shapes(document, {.morphs = {{"frown"}, {"smile"}}});
    CHECK(document.clip().morphs.at(0).morph == 1);
    set_shapes(document, {});
    CHECK(document.clip().morphs.empty());
}

} // namespace
} // namespace marionette
