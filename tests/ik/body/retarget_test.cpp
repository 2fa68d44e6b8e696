#include "ik/body/sides.hpp"
#include "tests/ik/allocation_count.hpp"
#include "tests/ik/body/poses.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

#include <marionette/retarget.hpp>

namespace marionette {
using namespace ik;
namespace {

using Namer = std::function<std::string(int part, const char* side)>;
enum Part { hips, chest, neck, head, collarbone, upper_arm, forearm, hand, thigh, shin, foot, toe };

/// A stick figure 1.7 tall, times `unit`, that faces +Z before it is turned. Its arms droop by `droop` degrees.
struct Stick {
    Skeleton skeleton;
    std::vector<Vec3> places;

    explicit Stick(const Namer& name, double unit = 1, double droop = 0, double facing = 0, double arms = 1) {
        const auto add = [&](int parent, Part part, const char* side, const Vec3& place) {
            places.push_back(turn(facing, y_axis) * place * unit);
            return skeleton.add({.name = name(part, side), .parent = parent, .kind = JointKind::ball});
        };
        add(add(add(add(no_joint, hips, "", {0, 0.95, 0}), chest, "", {0, 1.25, 0}), neck, "", {0, 1.45, 0}), head, "",
            {0, 1.55, 0});
        for (const auto& [side, x] : {std::pair("Left", 1.0), std::pair("Right", -1.0)}) {
            const Vec3 shoulder{0.17 * x, 1.4, 0};
            const Vec3 out = arms * Vec3{x * std::cos(glm::radians(droop)), -std::sin(glm::radians(droop)), 0};
            int joint = add(add(chest, collarbone, side, {0.03 * x, 1.4, 0}), upper_arm, side, shoulder);
            add(add(joint, forearm, side, shoulder + 0.28 * out), hand, side, shoulder + 0.52 * out);
            joint = add(add(hips, thigh, side, {0.1 * x, 0.9, 0}), shin, side, {0.1 * x, 0.5, 0});
            add(add(joint, foot, side, {0.1 * x, 0.08, 0}), toe, side, {0.1 * x, 0.02, 0.14});
        }
    }
};

std::string nameless(int /*part*/, const char* /*side*/) {
    return "";
}

const BoneMap expected_bones{{"hips", 0},           {"head", 3},           {"leftUpperArm", 5}, {"leftLowerArm", 6},
                             {"leftHand", 7},       {"leftUpperLeg", 8},   {"leftLowerLeg", 9}, {"leftFoot", 10},
                             {"rightUpperArm", 13}, {"rightLowerArm", 14}, {"rightHand", 15},   {"rightUpperLeg", 16},
                             {"rightLowerLeg", 17}, {"rightFoot", 18}};

struct Wearer {
    Stick stick;
    Body body{Profile{}};
    Retarget retarget{stick.skeleton, {stick.places, expected_bones}, {}};

    void step(const Rigid& at, const Grips& grips) {
        retarget.step(at, body.step(at, grips, frame_s), {curl_fingers(0, 0), curl_fingers(0, 0)}, frame_s);
    }
    [[nodiscard]] Vec3 place_of(int joint) const { return carried(joint, joint); }
    [[nodiscard]] Vec3 carried(int by, int joint) const {
        return retarget.world_from_rest(by) * glm::dvec4(stick.places[joint], 1);
    }
};

} // namespace

TEST_CASE("bones are found by the names of Mixamo, Blender and Unreal, whatever the shape") {
    const Namer mixamo = [](int part, const char* side) {
        return std::string("mixamorig:") + side + std::array{"Hips",     "Spine2", "Neck",    "Head",
                                                             "Shoulder", "Arm",    "ForeArm", "Hand",
                                                             "UpLeg",    "Leg",    "Foot",    "ToeBase"}[part];
    };
    const Namer blender = [](int part, const char* side) {
        return std::array{"hips",    "spine.003", "neck",  "head", "shoulder", "DEF-upper_arm",
                          "forearm", "hand",      "thigh", "shin", "foot",     "toe"}[part] +
               (*side == 0 ? "" : std::string(".") + *side);
    };
    const Namer unreal = [](int part, const char* side) {
        return std::array{"pelvis",   "spine_03", "neck_01", "head", "clavicle", "upperarm",
                          "lowerarm", "hand",     "thigh",   "calf", "foot",     "ball"}[part] +
               std::string(*side == 0     ? ""
                           : *side == 'L' ? "_l"
                                          : "_r");
    };
    const Namer rigify = [&](int part, const char* side) {
        return part == hips ? "DEF-spine" : part == head ? "DEF-spine.006" : blender(part, side);
    };
    for (const Namer& scheme : {mixamo, blender, unreal, rigify}) {
        const Stick shapeless(scheme, 0);
        CHECK(find_humanoid(shapeless.skeleton, shapeless.places) == expected_bones);
    }
}

TEST_CASE("bones with no names are found from the tree's shape, and what is stated wins") {
    const Stick stick(nameless, GENERATE(0.01, 100.0), GENERATE(0.0, 50.0), GENERATE(0.0, 180.0));
    CHECK(find_humanoid(stick.skeleton, stick.places) == expected_bones);
    CHECK(find_humanoid(stick.skeleton, stick.places, {{"head", neck}}).at("head") == neck);
}

TEST_CASE("a figure on all fours is no humanoid, and what it lacks is listed") {
    Stick beast(nameless, 1, 90);
    for (const int joint : {1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 15}) {
        beast.places[joint] += Vec3{0, -0.5, 0.8};
    }
    CHECK(missing_bones(beast.skeleton, find_humanoid(beast.skeleton, beast.places)).size() ==
          expected_bones.size() - 6); // It need have no legs.
    BoneMap swapped = expected_bones;
    swapped["leftHand"] = 15;
    CHECK(missing_bones(beast.skeleton, swapped) == std::vector<std::string>{"leftHand"});
}

TEST_CASE("any figure's palms are on the grips, and its bones stay joined and keep their length") {
    Wearer wearer{Stick(nameless, GENERATE(0.01, 100.0), GENERATE(0.0, 50.0), GENERATE(0.0, 70.0), GENERATE(0.6, 1.5))};
    std::optional<double> forearm_length;
    for (int frame = 0; frame < 100; ++frame) {
        const double t = frame * 0.1;
        const Rigid grip =
            right_grip_for(right_shoulder + 0.45 * glm::normalize(Vec3{std::sin(t), std::cos(1.7 * t), -1}),
                           turn(60 * t, z_axis) * thumb_up);
        wearer.step({eyes}, with_its_mirror_image(grip));
        REQUIRE(glm::distance(wearer.retarget.arm(1).palm, grip.position) < 1e-9);
        REQUIRE(glm::distance(wearer.place_of(15), grip * wrist_in_right_grip) < 1e-9);
        REQUIRE(glm::distance(wearer.place_of(7), mirrored(Rigid{wearer.place_of(15)}).position) < 1e-6);
        for (const int joint : {1, 2, 3, 14, 15, 16, 17, 18}) {
            REQUIRE(glm::distance(wearer.carried(wearer.stick.skeleton[joint].parent, joint), wearer.place_of(joint)) <
                    1e-9);
        }
        const double length = glm::distance(wearer.place_of(14), wearer.place_of(15));
        REQUIRE_THAT(length, WithinAbs(forearm_length.value_or(length), 1e-9));
        forearm_length = length;
    }
}

TEST_CASE("a local pose rebuilds the figure from rotations and the hips' position, whatever its joints' axes") {
    const bool stretch = GENERATE(false, true);
    const Vec3 armature_scale = GENERATE(Vec3(0.01), Vec3{-2, 2, 2});
    const Stick stick(nameless, 1, 40, 70, GENERATE(0.8, 1.1));
    Random random;
    Model model{.up = z_axis}; // Its skeleton hangs under an armature, and each joint has axes of its own.
    model.skeleton.add({.name = "armature", .origin = {{1, 2, 3}, random.rotation(), armature_scale}});
    std::vector<glm::dmat4> frames{matrix_of(model.skeleton[0].origin)};
    for (int joint = 0; joint < stick.skeleton.size(); ++joint) {
        const int parent = stick.skeleton[joint].parent + 1;
        const Transform origin{glm::inverse(frames[parent]) * glm::dvec4(turn(90, x_axis) * stick.places[joint], 1),
                               random.rotation()};
        model.skeleton.add({.parent = parent, .kind = JointKind::ball, .origin = origin});
        frames.push_back(frames[parent] * matrix_of(origin));
    }
    Retarget retarget = wear(model, {}, {stretch}).or_throw();
    Body body;
    const Pose rest = rest_pose(model.skeleton);
    Pose pose = rest;
    for (int frame = 0; frame < 200; ++frame) {
        const double t = frame * 0.02;
        const Rigid place{{0.4 * t, -0.1 * t, 0}, turn(30 * t, y_axis)};
        const Rigid grip =
            right_grip_for(right_shoulder + 0.4 * glm::normalize(Vec3{std::sin(t), std::cos(1.7 * t), -1}),
                           turn(60 * t, z_axis) * thumb_up);
        const BodyPose& solved = body.step(place * Rigid{eyes}, {place * mirrored(grip), place * grip}, 0.02);
        const auto allocated = allocation_count();
        retarget.step(place * Rigid{eyes}, solved, {curl_fingers(0, 0), curl_fingers(0, 0)}, 0.02);
        retarget.local_pose(pose);
        const auto allocations = allocation_count() - allocated;
        REQUIRE(allocations == 0);

        const std::vector<glm::dmat4> posed = world_matrices(model.skeleton, pose);
        const auto at = [&](int joint) { return Vec3(matrix_of(retarget.placement()) * posed[joint][3]); };
        REQUIRE(pose[0] == rest[0]);
        for (int joint = 1; joint < model.skeleton.size(); ++joint) {
            CAPTURE(frame, joint, stretch);
            REQUIRE(glm::distance(at(joint), Vec3(retarget.world_from_rest(joint) *
                                                  glm::dvec4(stick.places[joint - 1], 1))) < 1e-6);
            REQUIRE(pose[joint].scale == rest[joint].scale);
            REQUIRE((stretch || joint == 1 || pose[joint].position == rest[joint].position));
        }
        REQUIRE(glm::distance(at(16), place * grip * wrist_in_right_grip) < 1e-3);
        REQUIRE(glm::distance(retarget.joints()[BodyJoint::right_hand].position, at(16)) < 1e-6);
        REQUIRE(angle_between(retarget.joints()[BodyJoint::right_hand].orientation,
                              solved.joints[BodyJoint::right_hand].orientation) < 1e-6);
    }
}

TEST_CASE("a pose that has only a torso and arms, as programs may make, still gets legs") {
    Wearer wearer{Stick(nameless)};
    const Rigid place{{4, 0, 1}, turn(90, y_axis)};
    const BodyPose solved = wearer.body.step({eyes}, {}, 0);
    wearer.retarget.step(place * Rigid{eyes}, {place * solved.torso, {place * solved.arms[0], place * solved.arms[1]}},
                         {}, frame_s);
    CHECK(glm::distance(wearer.place_of(18), place * Vec3{0.1, 0.08, 0.09}) < 0.1);
}

TEST_CASE("a figure keeps its pose while the head is lost, and refuses a bone that is no joint") {
    Wearer wearer{Stick(nameless, 1, 0, 0, 1)};
    wearer.step({eyes}, {});
    const glm::dmat4 head = wearer.retarget.world_from_rest(expected_bones.at("head"));
    wearer.step({eyes, Quat(std::nan(""), 0, 0, 0)}, {});
    CHECK(wearer.retarget.world_from_rest(expected_bones.at("head")) == head);

    BoneMap bones = expected_bones;
    bones["leftHand"] = wearer.stick.skeleton.size();
    CHECK_THROWS_AS(Retarget(wearer.stick.skeleton, {wearer.stick.places, bones}, {}), std::invalid_argument);
}

TEST_CASE("a figure's feet stay planted while it sways and crouches, and step one at a time when it walks") {
    Wearer wearer{Stick(nameless)};
    const auto move_to = [&](const Vec3& offset) {
        const Rigid grip = right_grip_for(right_shoulder + Vec3{0.05, -0.4, -0.2});
        wearer.step({eyes + offset}, {Rigid{offset} * mirrored(grip), Rigid{offset} * grip});
        return std::array{wearer.place_of(10), wearer.place_of(18)};
    };
    const std::array planted = move_to(Vec3(0));
    CHECK(wearer.place_of(19).z < planted[1].z - 0.1); // The toes point ahead.
    for (int frame = 0; frame < 200; ++frame) {
        const std::array feet = move_to({0.06 * std::sin(0.05 * frame), -0.001 * frame, 0});
        REQUIRE(glm::distance(feet[0], planted[0]) + glm::distance(feet[1], planted[1]) < 1e-9);
    }
    CHECK(wearer.place_of(17).z < planted[1].z - 0.1); // So do the knees.

    std::array last = planted;
    std::array<Vec3, 2> last_toes{};
    double skated = 0;
    double highest = 0;
    for (int frame = 0; frame < 400; ++frame) {
        const std::array feet = move_to({0, -0.03, -0.7 * frame_s * frame});
        // A foot rolls over its ball, so its ankle moves while its toes stay.
        const std::array toes{wearer.place_of(11), wearer.place_of(19)};
        const auto travel = [&](std::size_t side) {
            return std::min(glm::distance(feet[side], last[side]), glm::distance(toes[side], last_toes[side]));
        };
        skated += frame > 45 ? std::min(travel(0), travel(1)) : 0;
        last_toes = toes;
        REQUIRE(std::min(feet[0].y, feet[1].y) > planted[0].y - 1e-9);
        REQUIRE(std::abs(feet[0].z - wearer.place_of(0).z) < 0.4);
        highest = std::max(highest, feet[0].y - planted[0].y);
        last = feet;
    }
    CHECK(highest > 0.03);
    CHECK(skated < 0.06 * 355 * frame_s); // Metres a second.
}

} // namespace marionette
