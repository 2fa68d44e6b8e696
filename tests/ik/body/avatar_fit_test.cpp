#include "tests/ik/body/humanoid_model.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
namespace {

const Rigid grip = right_grip_for(right_shoulder + Vec3{0.05, -0.2, -0.35});

Retarget worn(const HumanoidModel& person, const FingerTurns& fingers, bool stretch = true) {
    Retarget retarget = wear(person.model, {}, {stretch, /*shrink_hands=*/true}).or_throw();
    retarget.step({eyes}, Body().step({eyes}, with_its_mirror_image(grip), 0), {fingers, fingers}, 0);
    return retarget;
}

double distance_to_bone(const Vec3& point, const Vec3& start, const Vec3& end) {
    const double along = glm::dot(point - start, end - start) / glm::dot(end - start, end - start);
    return glm::distance(point, glm::mix(start, end, std::clamp(along, 0.0, 1.0)));
}

void check_local_pose(const HumanoidModel& person, const Retarget& retarget) {
    const std::vector<glm::dmat4> frames = world_matrices(person.model.skeleton, retarget.local_pose());
    for (int joint = 1; joint < person.model.skeleton.size(); ++joint) {
        const std::string& name = person.model.skeleton[joint].name;
        CAPTURE(name);
        CHECK(glm::distance(Vec3(matrix_of(retarget.placement()) * frames[joint][3]), person.posed(retarget, name)) <
              1e-6);
    }
}

/// A box along each arm's `bone`, between two distances from the middle, with a square section.
void add_sleeves(HumanoidModel& person, const std::string& bone, double from, double to, double width) {
    for (const auto& [side, x] : {std::pair("left", -1.0), std::pair("right", 1.0)}) {
        person.add_box(side + bone, {x * (from + to) / 2, 1.385, 0}, {to - from, width, width}).mesh.indices = {
            0, 1, 2, 1, 3, 2, 4, 5, 6, 5, 7, 6};
    }
}

/// The scale across a bone of the right arm.
double girth_of(const HumanoidModel& person, const Retarget& retarget, const std::string& bone) {
    return glm::length(retarget.world_from_rest(person.joint("right" + bone))[1]) / retarget.placement().scale.x;
}

} // namespace

TEST_CASE("in a fist, any thumb lies over the fingers, and not in them") {
    const HumanoidModel person({.thumb_length = GENERATE(0.09, 0.1, 0.115),
                                .thumb_way = GENERATE(Vec3{1, 0, -1}, Vec3{1, -0.8, -0.4}, Vec3{0.1, 0, -1}),
                                .splay = GENERATE(0.0, 12.0),
                                .curl = GENERATE(0.0, 15.0)});
    const Retarget retarget = worn(person, curl_fingers(1, 1));
    const auto at = [&](const std::string& name) { return person.posed(retarget, "right" + name); };
    const auto from_fingers = [&](const Vec3& point) {
        double nearest = 1;
        for (const std::string digit : {"Index", "Middle"}) {
            nearest = std::min({nearest, distance_to_bone(point, at(digit + "1"), at(digit + "2")),
                                distance_to_bone(point, at(digit + "2"), at(digit + "3")),
                                distance_to_bone(point, at(digit + "3"), at(digit + "Tip"))});
        }
        return nearest;
    };
    // Digits are 2 cm thick, so that is how far apart the bones of two that touch are.
    CHECK_THAT(from_fingers(at("ThumbTip")), WithinAbs(0.02, 0.008));
    CHECK(from_fingers(at("Thumb3")) > 0.012);
    // In the grip's frame the palm faces -X, and the thumb's side is -Z.
    const auto in_grip = [&](const char* name) { return inverse(grip) * at(name); };
    CHECK(in_grip("ThumbTip").x < in_grip("Index3").x);
    CHECK(in_grip("ThumbTip").z > in_grip("Index2").z - 0.005);
    CHECK(glm::distance(at("Index2"), at("Little2")) < 0.065); // However they rest, they close up.
    CHECK(glm::distance(person.posed(retarget, "leftThumbTip"), at("ThumbTip") * Vec3{-1, 1, 1}) < 1e-6);
}

TEST_CASE("an avatar's fingers spread as they are told to, however they rest") {
    const HumanoidModel person({.splay = GENERATE(0.0, 12.0), .curl = GENERATE(0.0, 15.0)});
    FingerTurns fingers;
    fingers.fill({turn(0, x_axis), turn(0, x_axis), turn(0, x_axis)});
    fingers[1][0] = turn(20, x_axis);
    fingers[4][0] = turn(-25, x_axis);
    const Retarget retarget = worn(person, fingers);
    const auto way = [&](const std::string& digit) {
        return glm::normalize(person.posed(retarget, digit + "Tip") - person.posed(retarget, digit + "1"));
    };
    // The hand points ahead with its thumb up, so they fan out upward and downward.
    for (const std::string side : {"left", "right"}) {
        CHECK(glm::distance(way(side + "Index"), turn(20, x_axis) * -z_axis) < 1e-6);
        CHECK(glm::distance(way(side + "Middle"), -z_axis) < 1e-6);
        CHECK(glm::distance(way(side + "Little"), turn(-25, x_axis) * -z_axis) < 1e-6);
    }
}

TEST_CASE("huge hands shrink to near the wearer's, while usual ones and those of a clip keep their size") {
    const auto scale_of_hand = [](const Vec3& size, bool stretch, bool has_fingers = false) {
        HumanoidModel person({.has_fingers = has_fingers});
        for (const auto& [name, x] : {std::pair("leftHand", -1.0), std::pair("rightHand", 1.0)}) {
            person.add_box(name, {x * (0.73 + size.x / 2), 1.385, 0}, size);
        }
        const Retarget retarget = worn(person, curl_fingers(0, 0), stretch);
        check_local_pose(person, retarget);
        CHECK(glm::distance(retarget.arm(1).palm, grip.position) < 1e-6);
        return glm::length(retarget.world_from_rest(person.joint("rightHand"))[0]) / retarget.placement().scale.x;
    };
    CHECK_THAT(scale_of_hand({0.19, 0.04, 0.12}, true), WithinAbs(1, 1e-9));
    CHECK_THAT(scale_of_hand({0.57, 0.12, 0.36}, false), WithinAbs(1, 1e-9));
    CHECK_THAT(0.57 * scale_of_hand({0.57, 0.12, 0.36}, true), WithinAbs(0.22, 0.04));
    CHECK(0.3 * scale_of_hand(Vec3(0.3), true) < 0.16);
    CHECK(scale_of_hand(Vec3(0.3), true, /*has_fingers=*/true) > 0.9); // They show that it is a cuff.
}

TEST_CASE("a block for a hand shrinks until it is neither much broader nor much thicker than a fist") {
    const Vec3 size = GENERATE(Vec3{0.15, 0.09, 0.19}, Vec3{0.14, 0.14, 0.14});
    HumanoidModel person({.has_fingers = false});
    person.add_box("rightHand", {0.73 + size.x / 2, 1.385, 0}, size);
    const Retarget retarget = worn(person, {});
    const Vec3 drawn = size * retarget.placement().scale * girth_of(person, retarget, "Hand");
    const Vec3 over_a_fist = drawn / Vec3{0.11, 0.08, 0.09};
    CHECK_THAT(std::max({over_a_fist.x, over_a_fist.y, over_a_fist.z}), WithinAbs(1.25, 1e-3));
    CHECK(glm::distance(retarget.arm(1).palm, grip.position) < 1e-6);
}

TEST_CASE("a thick arm thins by degrees toward the hand, while a usual one keeps its girth and its cuffs") {
    const auto girths = [](double width, bool stretch = true) {
        HumanoidModel person;
        person.add_box("leftFoot", {-0.09, 0.03, 0}, Vec3(0.06)); // With its sole on the floor, it keeps its size.
        add_sleeves(person, "UpperArm", 0.18, 0.47, width);
        add_sleeves(person, "LowerArm", 0.47, 0.73, width);
        add_sleeves(person, "LowerArm", 0.68, 0.75, 0.25);
        // A convex outline's mean width is its perimeter over pi.
        CHECK_THAT(find_figure(person.model).or_throw().forearm_widths[0].value_or(0),
                   WithinAbs(4 * width / half_turn, 0.01 * width));
        const Retarget retarget = worn(person, {}, stretch);
        check_local_pose(person, retarget);
        CHECK(glm::distance(retarget.arm(1).palm, grip.position) < 1e-6);
        return Vec3{girth_of(person, retarget, "UpperArm"), girth_of(person, retarget, "LowerArm"),
                    girth_of(person, retarget, "Hand")};
    };
    CHECK(glm::distance(girths(0.07), Vec3(1)) < 1e-9);
    CHECK(glm::distance(girths(0.16, /*stretch=*/false), Vec3(1)) < 1e-9);
    CHECK_THAT(girths(0.16).y * 4 * 0.16 / half_turn, WithinAbs(0.16, 0.005));
    const Vec3 huge = girths(0.5);
    CHECK(huge.y < 0.7);
    CHECK(huge.x / huge.y < 1.501);
    CHECK(huge.z / huge.y < 1.501);
}

TEST_CASE("a bulky figure lies on its belly and not in the floor, and stands as a thin one does") {
    const HumanoidModel thin;
    HumanoidModel bulky;
    bulky.add_box("spine", {0, 1.15, 0}, {0.5, 0.5, 0.5});
    bulky.add_box("head", {0, 1.6, 0}, Vec3(0.2));
    bulky.add_box("leftFoot", {-0.09, 0.03, 0}, Vec3(0.06));
    RestingFigure figure = find_figure(bulky.model).or_throw();
    CHECK(glm::distance(figure.trunk_reach, Vec3(0.25)) < 1e-6);
    Retarget retarget(bulky.model.skeleton, figure, {});
    figure.trunk_reach = Vec3(0);
    Retarget unmeasured(thin.model.skeleton, figure, {});
    Body body;
    for (int frame = 0; frame < 270; ++frame) {
        const double down = std::min(frame / 90.0, 1.0);
        const Rigid head{glm::mix(eyes, Vec3{0, 0.2, -0.6}, down)};
        const Rigid hand{glm::mix(Vec3{0.24, 0.8, 0}, Vec3{0.2, 0.1, -0.9}, down), turn(90 * down, x_axis)};
        const BodyPose pose = body.step(head, with_its_mirror_image(hand), frame_s);
        retarget.step(head, pose, {}, frame_s);
        if (frame == 0) {
            unmeasured.step(head, pose, {}, frame_s);
            CHECK(bulky.posed(retarget, "hips") == thin.posed(unmeasured, "hips"));
        }
        REQUIRE(glm::distance(retarget.arm(1).palm, hand.position) < 0.01);
    }
    // Its belly is 25 cm before the spine, and may flatten by 6 cm.
    CHECK((retarget.world_from_rest(bulky.joint("spine")) * glm::dvec4(0, 1.05, -0.25, 1)).y > -0.065);
}

TEST_CASE("a figure lies on the floor, with legs or without") {
    HumanoidModel person({}, GENERATE(true, false));
    Retarget retarget = wear(person.model, {}, {true}).or_throw();
    Body body;
    for (int frame = 0; frame < 270; ++frame) {
        const double down = std::min(frame / 90.0, 1.0);
        const Rigid head{glm::mix(eyes, Vec3{0, 0.2, -0.6}, down)};
        const Rigid hand{glm::mix(Vec3{0.24, 0.8, 0}, Vec3{0.2, 0.1, -0.9}, down), turn(90 * down, x_axis)};
        retarget.step(head, body.step(head, with_its_mirror_image(hand), frame_s), {}, frame_s);
        for (const char* name : {"hips", "spine", "chest", "head"}) {
            REQUIRE(person.posed(retarget, name).y > 0.05);
        }
    }
    CHECK(person.posed(retarget, "hips").y < 0.25);
}

TEST_CASE("the copy of a bone that carries the skin follows the bone, as in MMD's legs") {
    HumanoidModel person;
    std::string parent = "hips";
    for (const std::string bone : {"leftUpperLeg", "leftLowerLeg", "leftFoot"}) {
        person.add(bone + "D", parent, person.places[person.joint(bone)]);
        parent = bone + "D";
    }
    Retarget retarget = wear(person.model, {}).or_throw();
    const Rigid crouching{eyes - 0.4 * y_axis};
    retarget.step(crouching, Body({.eye_height = 1.6}).step(crouching, {}, 0), {}, 0);
    CHECK(person.posed(retarget, "leftLowerLegD").z < person.posed(retarget, "leftUpperLegD").z - 0.1);
    CHECK(glm::distance(person.posed(retarget, "leftFootD"), person.posed(retarget, "leftFoot")) < 1e-9);
    check_local_pose(person, retarget);
}

TEST_CASE("limbs that hang from the root, as Rigify exports them, go with the trunk") {
    const HumanoidModel whole;
    HumanoidModel flat;
    flat.model = {};
    flat.places.clear();
    flat.add("rig", "", Vec3(0));
    for (int joint = 0; joint < whole.model.skeleton.size(); ++joint) {
        const Joint& own = whole.model.skeleton[joint];
        const bool is_loose = joint == 0 || own.name.find("Upper") != std::string::npos;
        flat.add("DEF-" + own.name, is_loose ? "rig" : "DEF-" + whole.model.skeleton[own.parent].name,
                 whole.places[joint]);
    }
    const Rigid bowing{{0, 1.3, -0.4}, turn(-50, x_axis)};
    const BodyPose pose = Body({.eye_height = 1.6}).step(bowing, {}, 0);
    Retarget expected = wear(whole.model, {}).or_throw();
    Retarget retarget = wear(flat.model, {}).or_throw();
    expected.step(bowing, pose, {}, 0);
    retarget.step(bowing, pose, {}, 0);
    for (const std::string bone : {"head", "leftUpperArm", "rightLowerArm", "leftUpperLeg"}) {
        CHECK(glm::distance(flat.posed(retarget, "DEF-" + bone), whole.posed(expected, bone)) < 1e-9);
    }
    check_local_pose(flat, retarget);
}

} // namespace marionette
