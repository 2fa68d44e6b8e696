#include "app/editor/document/key_edits.hpp"
#include "app/editor/document/mirror.hpp"
#include "app/editor/document/side_names.hpp"
#include "tests/app/editor/figures.hpp"

#include <random>

namespace marionette::editor {
namespace {

Vec3 mirrored(const Vec3& point) {
    return {-point.x, point.y, point.z};
}

Quat turn(double angle, const Vec3& axis) {
    return glm::angleAxis(angle, glm::normalize(axis));
}

/// A trunk, and a left arm with every kind of joint and limit, in frames that are turned every way.
Document one_armed() {
    const Range lopsided{-0.3, 1.1};
    const Transform along{{0.3, 0.05, -0.1}, turn(0.7, {1, 2, 3})};
    return document_of({Skeleton({
        {.name = "trunk", .kind = JointKind::free},
        {.name = "head", .parent = 0, .origin = {{0, 1, 0}}},
        {.name = "LeftShoulder",
         .parent = 0,
         .kind = JointKind::ball,
         .origin = along,
         .limits = {lopsided, {-0.6, 0.1}, {0, 0.9}},
         .rest = {0.2, -0.1, 0.3},
         .box = Box{{0, -0.1, -0.2}, {0.3, 0.2, 0.05}}},
        {.name = "LeftElbow",
         .parent = 2,
         .kind = JointKind::hinge,
         .origin = along,
         .axis = {1, 1, 3},
         .limits = {lopsided},
         .rest = {0.4}},
        {.name = "LeftSlide",
         .parent = 3,
         .kind = JointKind::slider,
         .origin = along,
         .axis = {3, 1, 0},
         .limits = {lopsided}},
        {.name = "LeftWrist",
         .parent = 4,
         .kind = JointKind::ball,
         .origin = along,
         .axis = {1, 2, 0},
         .cone = Cone{0.6, lopsided}},
        {.name = "LeftFinger", .parent = 5, .kind = JointKind::hinge, .origin = along, .mimic = Mimic{3, 0.5, 0.1}},
        {.name = "LeftTip", .parent = 6, .origin = along},
    })});
}

/// The same figure with other frames on the right, as many exporters give it. No joint moves.
Document with_right_frames_turned(const Document& document, const Quat& by) {
    std::vector<Joint> joints(document.skeleton().joints().begin(), document.skeleton().joints().end());
    for (Joint& each : joints) {
        if (each.parent != no_joint && joints[each.parent].name.starts_with("Right")) {
            each.origin = Transform{.orientation = glm::conjugate(by)} * each.origin;
        }
        if (each.name.starts_with("Right")) {
            each.axis = glm::conjugate(by) * each.axis;
            if (each.kind == JointKind::ball) {
                each.origin = local_transform(each, std::exchange(each.rest, {}));
                each.limits = {};
            }
            each.origin.orientation *= by;
        }
    }
    return document_of({Skeleton(joints)});
}

void pose_at_random(Document& document, std::string_view prefix, unsigned seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> any(-1.5, 1.5); // Often past a limit.
    for (int index = 0; index < document.skeleton().size(); ++index) {
        if (document.skeleton()[index].name.starts_with(prefix)) {
            set_values(document, index, {any(random), any(random), any(random), any(random), any(random), any(random)});
        }
    }
}

void check_arms_mirror(const Document& left, const Document& right) {
    for (const std::string part : {"Shoulder", "Elbow", "Slide", "Wrist", "Finger", "Tip"}) {
        CAPTURE(part);
        check_near(place(right, "Right" + part), mirrored(place(left, "Left" + part)), 1e-7);
    }
}

TEST_CASE("a side is read from a name in any common spelling, and not from a word that only holds one") {
    for (const auto& [left, right] :
         std::initializer_list<std::pair<const char*, const char*>>{{"left_arm", "right_arm"},
                                                                    {"mixamorig:LeftUpLeg", "mixamorig:RightUpLeg"},
                                                                    {"upperLeftLeg", "upperRightLeg"},
                                                                    {"ARM_LEFT", "ARM_RIGHT"},
                                                                    {"thigh.L.001", "thigh.R.001"},
                                                                    {"hip_01_l", "hip_01_r"},
                                                                    {"lShldr", "rShldr"},
                                                                    {"LHipJoint", "RHipJoint"},
                                                                    {"handL", "handR"},
                                                                    {"Bip01 L Calf", "Bip01 R Calf"},
                                                                    {"左足", "右足"}}) {
        CAPTURE(left);
        CHECK((read_side(left).value().side == Side::left && read_side(left)->opposite == right));
        CHECK((read_side(right).value().side == Side::right && read_side(right)->opposite == left));
    }
    for (const char* name : {"upright", "Leg", "root", "tail", "CTRL", "Roll", "cleft", "joint_3", ""}) {
        CAPTURE(name);
        CHECK_FALSE(read_side(name));
    }
}

TEST_CASE("a mirrored leg turns by itself, and mirroring again updates it") {
    Document document = spine_and_leg();
    REQUIRE(mirror_limb(document, joint(document, "foot")));
    check_near(place(document, "right_knee"), {-0.25, 0.5, 0});
    check_near(place(document, "right_foot"), {-0.2, 0, 0});
    CHECK(is_planar(document.skeleton()));
    const int joints = document.skeleton().size();

    move_joint(document, joint(document, "left_foot"), {0.9, 1.6, 0}, false);
    rename(document, joint(document, "left_knee"), "shin");
    add_chain(document, "left_foot", {{"toe", {1, 1.7, 0}}});
    REQUIRE(mirror_limb(document, joint(document, "shin")));
    CHECK(document.skeleton().size() == joints + 2);
    check_near(place(document, "right_shin"), {-0.25, 0.5, 0});
    check_near(place(document, "right_toe"), {-1, 1.7, 0});

    REQUIRE(delete_joint(document, joint(document, "right_foot")));
    REQUIRE(mirror_limb(document, joint(document, "right_toe")));
    CHECK(document.skeleton().size() == joints);
    check_near(place(document, "left_toe"), {1, 1.7, 0});

    set_values(document, document.skeleton()[joint(document, "right_shin")].parent, {half_turn});
    check_near(place(document, "right_shin"), {0.25, 1.5, 0});
    check_near(place(document, "left_shin"), {0.25, 0.5, 0});
    check_near(place(document, "head"), {0, 1.7, 0});
}

TEST_CASE("an arm at the end of a spine that leans a little is mirrored without the spine") {
    Document document = document_of({});
    add_chain(document, "",
              {{"hip", {2, 1, 0}}, {"chest", {2.02, 1.5, 0}}, {"elbow", {1.72, 1.4, 0}}, {"hand", {1.42, 1.5, 0}}});
    CHECK_THAT(mirror_limb(document, joint(document, "hip")).error().message, Catch::Matchers::StartsWith("hip is on"));
    REQUIRE(mirror_limb(document, joint(document, "hand")));
    CHECK(document.skeleton().size() == 7);
    check_near(place(document, "left_hand"), {2.62, 1.5, 0});
    set_values(document, joint(document, "left_chest"), {1});
    check_near(place(document, "right_hand"), {1.42, 1.5, 0});
}

TEST_CASE("a mirrored limb can take the mirror image of every pose, and of no other") {
    Document document = one_armed();
    REQUIRE(mirror_limb(document, joint(document, "LeftTip")));
    if (GENERATE(false, true)) { // Its limits are lost here, and mirrored again into the new frames.
        document = with_right_frames_turned(document, turn(half_turn, {0, 0, 1}));
        Joint shoulder = document.skeleton()[joint(document, "LeftShoulder")];
        shoulder.origin = local_transform(shoulder, std::exchange(shoulder.rest, {}));
        change_joint(document, joint(document, "LeftShoulder"), shoulder);
        REQUIRE(mirror_limb(document, joint(document, "LeftTip"))->losses.empty());
    }
    check_arms_mirror(document, document);
    for (unsigned seed = 0; seed < 20; ++seed) {
        const std::string side = seed % 2 == 0 ? "Left" : "Right";
        pose_at_random(document, side, seed);
        CHECK(mirror_limb_pose(document, joint(document, side + "Wrist"))->losses.empty());
        check_arms_mirror(document, document);
    }
}

TEST_CASE("a box is mirrored with its joint") {
    Document document = one_armed();
    REQUIRE(mirror_limb(document, joint(document, "LeftTip")));
    const auto centre = [&](const char* name) {
        const Box box = document.skeleton()[joint(document, name)].box.value();
        check_near(box.max - box.min, {0.3, 0.3, 0.25});
        return Vec3(world_matrices(document.skeleton(), document.pose)[joint(document, name)] *
                    glm::dvec4((box.min + box.max) / 2.0, 1));
    };
    check_near(centre("RightShoulder"), mirrored(centre("LeftShoulder")));
}

TEST_CASE("a pose is flipped whatever frames the two sides have") {
    Document document = one_armed();
    REQUIRE(mirror_limb(document, joint(document, "LeftTip")));
    document = with_right_frames_turned(document, turn(GENERATE(0.0, 1.0, half_turn), {2, -1, 1}));
    pose_at_random(document, "Left", 1);
    pose_at_random(document, "trunk", 2);
    const Document before = document;
    CHECK(flip_pose(document)->losses.empty());
    check_arms_mirror(before, document);
    check_arms_mirror(document, before);
    check_near(place(document, "head"), mirrored(place(before, "head")));
}

TEST_CASE("a limb's pose is mirrored as seen from the trunk, which stays as it is") {
    Document document = example("examples/character.xml");
    set_values(document, joint(document, "waist"), {0.4});
    set_values(document, joint(document, "left_arm"), {1.2});
    REQUIRE(mirror_limb_pose(document, joint(document, "left_hand_end")));
    CHECK_THAT(document.values[joint(document, "right_arm")][0], WithinAbs(-1.2, 1e-9));
    CHECK(document.values[joint(document, "waist")][0] == 0.4);
}

TEST_CASE("two legs that were placed by eye, with no names, are found, and point in mirrored directions") {
    Document document = spine_and_leg();
    add_chain(document, "hip", {{"b", {-0.21, 0.52, 0}}, {"c", {-0.23, 0.03, 0}}});
    set_values(document, joint(document, "knee"), {1});
    REQUIRE(mirror_limb_pose(document, joint(document, "foot")));
    check_near(glm::normalize(place(document, "c") - place(document, "b")),
               mirrored(glm::normalize(place(document, "foot") - place(document, "knee"))));
}

TEST_CASE("two arms with the same bones are a pair, though they rest in different poses") {
    Document document = document_of({});
    add_chain(document, "", {{"hip", {0, 0, 0}}, {"chest", {0, 1, 0}}, {"a", {0.3, 1, 0}}, {"b", {0.7, 1, 0}}});
    add_chain(document, "chest", {{"c", {0, 0.7, 0}}, {"d", {-0.24, 0.38, 0}}});
    REQUIRE(flip_pose(document));
    check_near(place(document, "d"), {-0.7, 1, 0});
    check_near(place(document, "b"), {0.24, 0.38, 0});
}

TEST_CASE("a spine that leans is not the image of a leg with the same bones") {
    Document document = document_of({});
    add_chain(document, "", {{"hip", {0, 1, 0}}, {"chest", {-0.14, 1.48, 0}}, {"head", {-0.14, 1.98, 0}}});
    add_chain(document, "hip", {{"knee", {0.3, 0.6, 0}}, {"foot", {0.3, 0.1, 0}}});
    REQUIRE(mirror_limb(document, joint(document, "foot")));
    check_near(place(document, "head"), {-0.14, 1.98, 0});
    check_near(place(document, "right_foot"), {-0.3, 0.1, 0});
}

TEST_CASE("a mirrored link keeps its joint where the other side has a prop, so a second mirror adds nothing") {
    const JointKind ball = JointKind::ball;
    Document document = document_of({Skeleton({{.name = "root"},
                                               {.name = "left_arm", .parent = 0, .kind = ball, .origin = {{1, 0, 0}}},
                                               {.name = "left_hand", .parent = 1, .origin = {{1, 0, 0}}},
                                               {.name = "right_arm", .parent = 0, .kind = ball, .origin = {{-1, 0, 0}}},
                                               {.name = "sword", .parent = 3, .origin = {{0, 1, 0}}},
                                               {.name = "right_hand", .parent = 0, .origin = {{-1, -1, 0}}}})});
    for (int time = 0; time < 2; ++time) {
        REQUIRE(mirror_limb(document, joint(document, "left_arm")));
        CHECK(document.skeleton().size() == 8); // A new hand, and a joint for the sword.
    }
    set_values(document, joint(document, "right_arm"), {0, 0, half_turn});
    check_near(place(document, "right_hand_2"), {0, 0, 0});
    check_near(place(document, "sword"), {-1, 1, 0});
}

TEST_CASE("a joint that carries both sides is not paired with a second root") {
    const JointKind ball = JointKind::ball;
    Document document = document_of({Skeleton({{.name = "hip", .origin = {{1, 1, 0}}},
                                               {.name = "left_leg", .parent = 0, .kind = ball},
                                               {.name = "left_foot", .parent = 1, .origin = {{0.5, -1, 0}}},
                                               {.name = "right_leg", .parent = 0, .kind = ball},
                                               {.name = "right_foot", .parent = 3, .origin = {{-0.2, -1, 0}}},
                                               {.name = "post", .origin = {{-1, 1, 0}}}})});
    REQUIRE(mirror_limb(document, joint(document, "left_foot")));
    CHECK(document.skeleton().size() == 6);
    check_near(place(document, "right_foot"), {0.5, 0, 0});
}

TEST_CASE("a figure's own mirror plane is used, whichever way it faces") {
    Document document = example("examples/character_3d.marionette");
    add_clip(document, false);
    Joint root = document.skeleton()[0];
    root.origin = {{5, 0, 2}, turn(GENERATE(0.6, half_turn / 2, half_turn), {0, 1, 0})};
    change_joint(document, 0, root);
    pose_at_random(document, "left", 3);
    REQUIRE(mirror_limb_pose(document, joint(document, "left_hand")));
    const Rigid back = inverse(root.origin.rigid());
    check_near(back * place(document, "right_hand_end"), mirrored(back * place(document, "left_hand_end")), 1e-7);
}

TEST_CASE("a figure with no names that faces +X is flipped across Z") {
    Document document = document_of({});
    add_chain(document, "", {{"hip", {0, 1, 0}}, {"head", {0.1, 1.7, 0}}}, {});
    add_chain(document, "hip", {{"a", {0, 0.9, 0.1}}, {"b", {0.1, 0.5, 0.1}}, {"c", {0, 0, 0.1}}}, {});
    add_chain(document, "hip", {{"d", {0, 0.9, -0.1}}, {"e", {0.1, 0.5, -0.1}}, {"f", {0, 0, -0.1}}}, {});
    set_values(document, joint(document, "a"), {0.3, 0.2, 0.9});
    const Vec3 kicked = place(document, "c");
    REQUIRE(flip_pose(document));
    check_near(place(document, "f"), kicked * Vec3{1, 1, -1});
    check_near(place(document, "c"), {0, 0, 0.1});
}

TEST_CASE("a figure that rests in mid-stride is mirrored as it would stand") {
    const JointKind ball = JointKind::ball;
    Document document = document_of(
        {Skeleton({{.name = "root", .kind = ball, .rest = {0, 0.4, 0}},
                   {.name = "hip_l", .parent = 0, .kind = ball, .origin = {{1, 0, 0}}, .rest = {0.8, 0.5, 0}},
                   {.name = "foot_l", .parent = 1, .origin = {{0, -1, 0}}},
                   {.name = "hip_r", .parent = 0, .kind = ball, .origin = {{-1, 0, 0}}},
                   {.name = "foot_r", .parent = 3, .origin = {{0, -1, 0}}}})});
    const auto mirror = GENERATE(&mirror_limb_pose, &mirror_limb);
    REQUIRE(mirror(document, 1));
    const JointValues& values = document.values[3];
    check_near({values[0], values[1], values[2]}, {0.8, -0.5, 0});
    check_near(place(document, "hip_r"), {-std::cos(0.4), 0, std::sin(0.4)});
}

TEST_CASE("a limb with no counterpart, or with tighter limits there, is named") {
    Document document = one_armed();
    CHECK_THAT(mirror_limb_pose(document, joint(document, "LeftTip")).error().message,
               Catch::Matchers::StartsWith("LeftShoulder has no counterpart"));
    CHECK(flip_pose(document)->losses == Losses{"The other side has no counterpart for LeftShoulder and 3 more."});

    REQUIRE(mirror_limb(document, joint(document, "LeftTip")));
    Joint stiff = document.skeleton()[joint(document, "RightWrist")];
    stiff.cone->swing = 0.1;
    change_joint(document, joint(document, "RightWrist"), stiff);
    set_values(document, joint(document, "LeftWrist"), {0, 0, 0.5});
    CHECK(mirror_limb_pose(document, joint(document, "LeftTip"))->losses ==
          Losses{"Limits keep RightWrist from the mirrored pose."});
}

} // namespace
} // namespace marionette::editor
