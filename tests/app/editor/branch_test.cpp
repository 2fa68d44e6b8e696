#include "app/editor/document/forks.hpp"
#include "app/editor/document/key_edits.hpp"
#include "app/editor/document/poser.hpp"
#include "tests/app/editor/figures.hpp"

namespace marionette::editor {
namespace {

/// Turns the joint that `name` hangs from, and gives the names among `watched` that then move.
std::set<std::string> moved_by_link_to(Document document, const char* name,
                                       std::initializer_list<const char*> watched) {
    const Document before = document;
    set_values(document, document.skeleton()[joint(document, name)].parent, {0.4, 0.3, 0.2});
    std::set<std::string> moved;
    for (const char* each : watched) {
        if (glm::distance(place(document, each), place(before, each)) > 1e-9) {
            moved.insert(each);
        }
    }
    return moved;
}

using Names = std::set<std::string>;

TEST_CASE("a foot that is dragged, even out of reach, moves only its own leg") {
    const NewLink link = GENERATE(true, false) ? hinged : NewLink{};
    Document document = spine_and_leg(link);
    add_chain(document, "hip", {{"other_knee", {-0.25, 0.5, 0}}, {"other_foot", {-0.2, 0, 0}}}, link);
    const Document before = document;
    Poser poser;
    poser.record_pins(document);
    const Vec3 target = GENERATE(Vec3{0.7, 0.8, 0}, Vec3{3, 2, 0});
    poser.reach(document, joint(document, "foot"), target, true);
    const Vec3 from_hip = target - Vec3{0, 1, 0};
    const double leg = std::hypot(0.25, 0.5) + std::hypot(0.05, 0.5);
    check_near(place(document, "foot"), Vec3{0, 1, 0} + from_hip * std::min(1.0, leg / glm::length(from_hip)), 1e-2);
    for (const char* still : {"chest", "head", "other_knee", "other_foot"}) {
        CHECK(place(document, still) == place(before, still));
    }
}

TEST_CASE("a branch from the middle of a chain turns by itself, and follows the link that it starts from") {
    Document document = spine_and_leg();
    add_chain(document, "chest", {{"elbow", {0.3, 1.4, 0}}});
    CHECK(moved_by_link_to(document, "elbow", {"elbow", "head", "foot"}) == Names{"elbow"});
    CHECK(moved_by_link_to(document, "head", {"elbow", "head", "foot"}) == Names{"head"});
    CHECK(moved_by_link_to(document, "chest", {"elbow", "head", "foot"}) == Names{"elbow", "head"});
}

TEST_CASE("a link that is added to a palm turns by itself, and with the palm") {
    Document document = spine_and_leg({Vec3{0, 0, 1}, /*welded=*/true});
    REQUIRE(moved_by_link_to(document, "knee", {"head", "foot"}) == Names{"head", "foot"});
    add_chain(document, "hip", {{"tail", {-0.5, 1, 0}}});
    CHECK(moved_by_link_to(document, "tail", {"head", "foot", "tail"}) == Names{"tail"});
    CHECK(moved_by_link_to(document, "knee", {"head", "foot", "tail"}) == Names{"head", "foot", "tail"});
}

TEST_CASE("a link that comes to a joint by reparenting or by a deletion gets its own") {
    Document document = spine_and_leg();
    add_chain(document, "chest", {{"elbow", {0.3, 1.4, 0}}, {"hand", {0.6, 1.4, 0}}});
    SECTION("reparenting") {
        REQUIRE(set_parent(document, joint(document, "elbow"), joint(document, GENERATE("hip", "root", "knee"))));
    }
    SECTION("deleting the joint between") {
        REQUIRE(delete_joint(document, document.skeleton()[joint(document, "elbow")].parent));
    }
    check_near(place(document, "hand"), {0.6, 1.4, 0});
    CHECK(moved_by_link_to(document, "elbow", {"hand", "head", "foot"}) == Names{"hand"});
    CHECK(moved_by_link_to(document, "chest", {"hand", "head", "foot"}) == Names{"head"});
}

TEST_CASE("a deleted joint that had one child in its place and one apart leaves two links that are not welded") {
    const JointKind ball = JointKind::ball;
    Document document = document_of({Skeleton({{.name = "arm", .kind = ball},
                                               {.name = "wrist", .parent = 0, .kind = ball, .origin = {{1, 0, 0}}},
                                               {.name = "finger", .parent = 1, .origin = {{1, 1, 0}}},
                                               {.name = "thumb", .parent = 1, .kind = ball},
                                               {.name = "nail", .parent = 3, .origin = {{0, -1, 0}}}})});
    REQUIRE(delete_joint(document, joint(document, "wrist")));
    CHECK(moved_by_link_to(document, "finger", {"finger", "nail"}) == Names{"finger"});
}

TEST_CASE("deleting a branch's last joint leaves no idle joint at the fork") {
    Document document = spine_and_leg();
    const int joints = document.skeleton().size();
    add_chain(document, GENERATE("hip", "chest"), {{"tail", {-0.5, 1, 0}}});
    REQUIRE(delete_joint(document, joint(document, "tail")));
    CHECK(document.skeleton().size() == joints);
    CHECK(document.selected != no_joint);
}

TEST_CASE("any joint of a fork moves the whole fork, and nothing else") {
    Document document = spine_and_leg();
    const int thigh = document.skeleton()[joint(document, "knee")].parent;
    move_joint(document, GENERATE_COPY(0, 1, thigh), {0.1, 1.2, 0}, false);
    for (const std::string& name : {std::string("root"), std::string("hip"), document.skeleton()[thigh].name}) {
        check_near(place(document, name), {0.1, 1.2, 0});
    }
    check_near(place(document, "knee"), {0.25, 0.5, 0});
    check_near(place(document, "chest"), {0, 1.4, 0});
}

TEST_CASE("welded links are separated with their motion kept") {
    Document document = spine_and_leg({Vec3{0, 0, 1}, /*welded=*/true});
    key_current_pose(document);
    document.frame = 20;
    set_values(document, joint(document, "hip"), {half_turn / 2});
    key_current_pose(document);
    reshape_key(document, 0, joint(document, "hip"), {}, Handles{.slope = {0.3}});
    document.frame = 7;
    sample_clip(document);
    const Document before = document;
    REQUIRE(separate_links(document, joint(document, "hip")));
    check_near(place(document, "foot"), place(before, "foot"));
    document.frame = 20;
    sample_clip(document);
    check_near(place(document, "foot"), {1, 1.2, 0});
    check_near(place(document, "head"), {-0.7, 1, 0});
    CHECK(moved_by_link_to(document, "knee", {"head", "foot"}) == Names{"foot"});
    CHECK_FALSE(separate_links(document, joint(document, "hip")));
}

TEST_CASE("a root that gains a sibling still plays its imported travel") {
    Model model{Skeleton({{.name = "hip", .kind = JointKind::ball, .origin = {{0, 1, 0}}},
                          {.name = "head", .parent = 0, .origin = {{0, 1, 0}}}})};
    model.clips = {{.end = 1, .frames = {.channels = {{0, Property::position, 1}}, .values = {1, 3}}}};
    Document document = document_of(model);
    add_chain(document, "hip", {{"foot", {1, 0, 0}}});
    document.frame = last_frame_of(document.clip());
    sample_clip(document);
    check_near(place(document, "head"), {0, 4, 0}, 1e-6);
}

TEST_CASE("a mesh that is bound to a fork follows each link on its own") {
    Document document = spine_and_leg();
    const Model shapes{.parts = {{.mesh = {.positions = {{0.02, 1.2, 0},
                                                         {-0.02, 1.2, 0},
                                                         {0, 1.25, 0.02},
                                                         {0.12, 0.75, 0},
                                                         {0.14, 0.75, 0},
                                                         {0.13, 0.7, 0.02}},
                                           .normals = std::vector<glm::vec3>(6, {0, 0, 1}),
                                           .indices = {0, 1, 2, 3, 4, 5}}}}};
    set_shapes(document,
               bind_model(shapes, model_of(document), GENERATE(Weighting::rigid, Weighting::smooth)).or_throw());
    set_values(document, document.skeleton()[joint(document, "knee")].parent, {half_turn / 2});
    const Mesh posed = bake(model_of(document), document.pose).parts.at(0).mesh;
    check_near(posed.positions[0], {0.02, 1.2, 0}, 1e-5);
    check_near(posed.positions[3], {0.25, 1.12, 0}, 1e-5);
}

} // namespace
} // namespace marionette::editor
