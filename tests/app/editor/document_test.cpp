#include "app/editor/document/forks.hpp"
#include "app/editor/document/history.hpp"
#include "app/editor/document/key_edits.hpp"
#include "app/editor/document/mirror.hpp"
#include "app/editor/document/poser.hpp"
#include "app/editor/document/skeleton_edits.hpp"
#include "app/editor/document/trail.hpp"
#include "engine/formats/export.hpp"
#include "tests/app/editor/figures.hpp"

#include <marionette/model.hpp>

#include <random>

namespace marionette {
using namespace editor;
using namespace formats;
namespace {

std::vector<int> key_frames(const Keyframes& keyed) {
    std::vector<int> frames(keyed.keys.size());
    std::transform(keyed.keys.begin(), keyed.keys.end(), frames.begin(), [](const Keyframe& key) { return key.frame; });
    return frames;
}

std::string text_of(const Document& document) {
    return write_document(model_of(document)).bytes;
}

TEST_CASE("only skeletons that stay in a plane are planar") {
    CHECK(is_planar(example("examples/chain.xml").skeleton()));
    CHECK(is_planar(example("examples/character.xml").skeleton()));
    CHECK_FALSE(is_planar(example("examples/skewed_arm.xml").skeleton()));
}

TEST_CASE("pinned feet stay put while a hand is dragged, even out of reach") {
    Document document = example("examples/character.xml");
    document.pins = {joint(document, "left_foot_end"), joint(document, "right_foot_end")};
    Poser poser;
    poser.options.root_is_free = GENERATE(false, true);
    poser.record_pins(document);
    const auto [target, reachable] = GENERATE(std::pair{Vec3{0.5, 1.7, 0}, true}, std::pair{Vec3{4, 1, 0}, false});
    poser.reach(document, joint(document, "left_hand_end"), target, true);
    CHECK((glm::distance(place(document, "left_hand_end"), target) < 1e-4) == reachable);
    CHECK_THAT(glm::distance(place(document, "left_foot_end"), Vec3{0.34, 0, 0}), WithinAbs(0, 1e-4));
    CHECK_THAT(glm::distance(place(document, "right_foot_end"), Vec3{-0.34, 0, 0}), WithinAbs(0, 1e-4));
    CHECK((place(document, "hips") != Vec3{0, 0.98, 0}) == (poser.options.root_is_free && !reachable));
    CHECK(place(document, "head_end").z == 0);
}

TEST_CASE("a freed chain reaches beyond its length, and its keys keep their poses") {
    Document document = example("examples/chain_2d.marionette");
    document.frame = 40;
    sample_clip(document);
    const Vec3 before = place(document, "tip_end");
    free_root(document);
    CHECK_THAT(glm::distance(place(document, "tip_end"), before), WithinAbs(0, 1e-12));
    Poser poser;
    poser.options.root_is_free = true;
    poser.record_pins(document);
    CHECK(poser.reach(document, joint(document, "tip_end"), {5, 1, 0}, true).status == SolveStatus::reached);
}

TEST_CASE("keys move, copy and change rate without being lost") {
    Document document = example("examples/chain_2d.marionette");
    const Keyframes keyed = document.keyed();
    REQUIRE(key_frames(keyed) == std::vector{0, 25, 50, 75, 100, 125});
    CHECK(key_frames(with_moved(keyed, {25, 50}, 30, false)) == std::vector{0, 55, 75, 80, 100, 125});
    CHECK(key_frames(with_moved(keyed, {0}, 10, true)) == std::vector{0, 10, 25, 50, 75, 100, 125});
    CHECK(with_moved(keyed, {25}, 25, false).keys[1].pose == keyed.keys[1].pose);
    CHECK(set_rate(document, 60)->empty());
    CHECK(key_frames(document.keyed()) == std::vector{0, 50, 100, 150, 200, 250});
    REQUIRE(set_rate(document, 1));
    CHECK(key_frames(document.keyed()) == std::vector{0, 1, 2, 3, 4, 5});
}

TEST_CASE("an edit of the skeleton moves only what it should") {
    Document document = example("examples/chain.xml");
    move_joint(document, joint(document, "link_3"), {1, 1, 0}, false);
    CHECK_THAT(glm::distance(place(document, "link_3"), Vec3{1, 1, 0}), WithinAbs(0, 1e-12));
    REQUIRE(delete_joint(document, joint(document, "link_4")));
    CHECK_THAT(glm::distance(place(document, "tip_end"), Vec3{0.93, 1.17, 0}), WithinAbs(0, 1e-12));
    set_length(document, joint(document, "link_2"), 0.5);
    CHECK_THAT(glm::distance(place(document, "tip_end"), Vec3{0.93, 1.31, 0}), WithinAbs(0, 1e-12));
    add_joint(document, joint(document, "tip_end"), {2, 2, 0}, hinged);
    CHECK(document.skeleton()[joint(document, "tip_end")].kind == JointKind::hinge);
}

TEST_CASE("a joint that is given another parent stays where it is, and then follows that one") {
    Document document = example("examples/character_3d.marionette");
    add_clip(document, false);
    set_values(document, joint(document, "left_forearm"), {0.7});
    document.pins = {joint(document, "left_hand_end")};
    const Document before = document;
    const char* const parent = GENERATE("hips", "right_foot"); // Listed before it, and after it.
    const bool welded = GENERATE(false, true);
    CHECK(set_parent(document, joint(document, "left_arm"), joint(document, parent), welded).or_throw() ==
          Losses{"left_collar had no link left, so it is deleted."});
    const int owner = document.skeleton()[joint(document, "left_arm")].parent;
    CHECK((owner == joint(document, parent)) == welded);
    CHECK(place(document, document.skeleton()[owner].name) == place(document, parent));
    CHECK(document.pins == std::set{joint(document, "left_hand_end")});
    for (const Joint& each : before.skeleton().joints()) {
        if (each.name != "left_collar") { // It moved nothing but the arm.
            check_near(place(document, each.name), place(before, each.name), 1e-12);
        }
    }
    set_values(document, joint(document, "waist"), {0.3, 0.3, 0});
    CHECK_THAT(glm::distance(place(document, "left_hand_end"), place(before, "left_hand_end")), WithinAbs(0, 1e-12));
    CHECK_FALSE(set_parent(document, joint(document, "left_arm"), joint(document, "left_hand")));
}

TEST_CASE("a joint keeps its imported motion under a new parent that is turned and scaled") {
    Model model{
        Skeleton({{.name = "root"},
                  {.name = "arm", .parent = 0, .kind = JointKind::free, .origin = {{1, 0, 0}}},
                  {.name = "tip", .parent = 1, .origin = {{1, 0, 0}}},
                  {.name = "post", .parent = 0, .origin = {{0, 5, 0}, glm::angleAxis(1.0, Vec3{0, 1, 0}), Vec3{2}}}})};
    model.clips = {{.end = 1}};
    model.clips[0].frames = {.channels = {{1, Property::orientation, 2}}, .values = {0, 0.5F}};
    Document document = document_of(model);
    REQUIRE(set_parent(document, joint(document, "arm"), joint(document, "post")));
    document.frame = last_frame_of(document.clip());
    sample_clip(document);
    CHECK_THAT(glm::distance(place(document, "tip"), Vec3{1 + std::cos(0.5), std::sin(0.5), 0}), WithinAbs(0, 1e-6));
}

TEST_CASE("an imported clip follows when its joint is moved, and when that joint's parent is deleted") {
    Model model{Skeleton({{.name = "root"},
                          {.name = "post", .parent = 0, .origin = {{0, 5, 0}}},
                          {.name = "cart", .parent = 1, .kind = JointKind::free, .origin = {{1, 0, 0}}}})};
    const Property position = Property::position;
    // Each takes the cart from 1 to 3 along X.
    model.clips = {GENERATE_COPY(
        Clip{.end = 1, .frames = {.channels = {{2, position, 0}}, .values = {1, 3}}},
        Clip{.end = 1, .tracks = {{2, position, Interpolation::linear, {0, 1}, {1, 0, 0, 3, 0, 0}}}},
        Clip{.end = 1,
             .tracks =
                 {{2, position, Interpolation::cubic, {0, 1}, {0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0}}}},
        Clip{.end = 1, .curves = {{2, position, {Curve{{{0, 1}, {1, 3}}}}}}})};
    Document document = document_of(model);
    document.frame = last_frame_of(document.clip());
    move_joint(document, joint(document, "cart"), {1.5, 5, 2}, true);
    CHECK_THAT(glm::distance(place(document, "cart"), Vec3{3.5, 5, 2}), WithinAbs(0, 1e-6));
    REQUIRE(delete_joint(document, joint(document, "post")));
    CHECK_THAT(glm::distance(place(document, "cart"), Vec3{3.5, 5, 2}), WithinAbs(0, 1e-6));
}

TEST_CASE("a bound mesh stays where it is while its joints are moved and deleted") {
    const Model mesh = model_of(example("meshes/arm.obj"));
    Document document =
        document_of(bind_model(mesh, model_of(example("meshes/arm.skel")), Weighting::distance).or_throw());
    move_joint(document, joint(document, "elbow"), {0.05, -0.2, 0}, false);
    REQUIRE(delete_joint(document, joint(document, "twist_1")));
    REQUIRE(set_parent(document, document.skeleton().size() - 2, joint(document, "elbow"), /*welded=*/true));
    REQUIRE(delete_joint(document, 0));
    const Model edited = model_of(document);
    CHECK(edited.skins[0].size() == edited.skeleton.joints().size());
    const Mesh resting = bake(edited, rest_pose(edited.skeleton)).parts[0].mesh;
    float furthest = 0;
    for (std::size_t vertex = 0; vertex < resting.positions.size(); ++vertex) {
        furthest = std::max(furthest, glm::distance(resting.positions[vertex], mesh.parts[0].mesh.positions[vertex]));
    }
    CHECK(furthest < 1e-5);
}

TEST_CASE("any run of edits is undone and redone step by step") {
    std::mt19937 random(GENERATE(1U, 2U, 3U));
    History history(example("examples/character_3d.marionette"));
    std::vector<std::string> texts{text_of(history.document())};
    for (int step = 0; step < 40; ++step) {
        Document& document = history.edit("edit");
        const int some = static_cast<int>(random() % document.skeleton().joints().size());
        document.frame = static_cast<int>(random() % 200);
        Joint changed = document.skeleton()[some];
        changed.kind = static_cast<JointKind>(random() % 5);
        const std::array<std::function<void()>, 13> edits{[&] {
                                                              set_values(document, some, {0.1, 0.2, 0.3});
                                                          },
                                                          [&] { key_current_pose(document); },
                                                          [&] {
                                                              add_joint(document, some, {1, 2, 3});
                                                          },
                                                          [&] { REQUIRE(delete_joint(document, some)); },
                                                          [&] {
                                                              move_joint(document, some, {0, 1, 0}, step % 2 == 0);
                                                          },
                                                          [&] { change_joint(document, some, changed); },
                                                          [&] { free_root(document); },
                                                          [&] { std::ignore = set_parent(document, some, some / 2); },
                                                          [&] { std::ignore = separate_links(document, some); },
                                                          [&] { std::ignore = mirror_limb(document, some); },
                                                          [&] { REQUIRE(flip_pose(document)); },
                                                          [&] { add_clip(document, true); },
                                                          [&] { delete_clip(document); }};
        edits[random() % edits.size()]();
        history.finish_edit();
        texts.push_back(text_of(history.document()));
    }
    for (auto text = texts.rbegin() + 1; text != texts.rend(); ++text) {
        history.undo();
        REQUIRE(text_of(history.document()) == *text);
    }
    CHECK(history.revision() == 0);
    for (auto text = texts.begin() + 1; text != texts.end(); ++text) {
        history.redo();
        REQUIRE(text_of(history.document()) == *text);
    }
}

TEST_CASE("a drag is one step of undo, and undo brings back a pose that was left unkeyed") {
    History history(example("examples/chain_2d.marionette"));
    for (const double angle : {0.1, 0.2, 0.3}) {
        set_values(history.edit("drag"), 0, {angle});
    }
    history.finish_edit();
    history.seek(60);
    CHECK(history.document().values[0][0] != 0.3);
    history.undo();
    CHECK(history.document().values[0][0] == 0.3);
    history.undo();
    CHECK(history.revision() == 0);
}

TEST_CASE("the trail is where the effector goes") {
    Document document = example("examples/chain_3d.marionette");
    MotionPath motion_path;
    while (motion_path.update(document, joint(document, "tip_end"))) {
    }
    REQUIRE(motion_path.places().size() == 126);
    document.frame = 33;
    sample_clip(document);
    CHECK_THAT(glm::distance(motion_path.places().at(33), place(document, "tip_end")), WithinAbs(0, 1e-12));
}

} // namespace
} // namespace marionette
