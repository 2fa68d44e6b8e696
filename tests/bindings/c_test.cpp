// The C interface, through the shared library alone.
#include "tests/support/catch.hpp"

#include <marionette/marionette.h>

#include <cmath>
#include <thread>

namespace marionette {
namespace {

constexpr MarionetteQuat no_turn{0, 0, 0, 1};
constexpr double quarter_turn = std::numbers::pi / 2;

template <typename Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

void ok(MarionetteError error) {
    INFO(marionette_error_message());
    REQUIRE(error == MARIONETTE_OK);
}

void refused(MarionetteError error, const std::string& cause) {
    INFO(cause);
    CHECK(error == MARIONETTE_INVALID_ARGUMENT);
    CHECK_THAT(marionette_error_message(), mentions(cause));
}

double distance(const MarionetteVec3& a, const MarionetteVec3& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

MarionetteJoint joint(const char* name, int parent, const MarionetteVec3& position, int kind = MARIONETTE_FIXED) {
    MarionetteJoint made;
    ok(marionette_joint_defaults(&made));
    made.name = name;
    made.parent = parent;
    made.kind = kind;
    made.origin.position = position;
    made.axis = {0, 0, 1};
    return made;
}

template <typename Handle, typename... Parameters>
Owned<Handle> make(MarionetteError (*create)(Parameters...), void (*destroy)(Handle*), auto... arguments) {
    Handle* made = nullptr;
    ok(create(arguments..., &made));
    return {made, destroy};
}

Owned<MarionetteSkeleton> skeleton_of(const std::vector<MarionetteJoint>& joints) {
    return make(marionette_skeleton_create, marionette_skeleton_destroy, joints.data(), joints.size());
}

/// Links of 0.4 and 0.3 along X, with hinges about Z.
std::vector<MarionetteJoint> arm_joints() {
    return {joint("shoulder", -1, {}, MARIONETTE_HINGE), joint("elbow", 0, {0.4, 0, 0}, MARIONETTE_HINGE),
            joint("tip", 1, {0.3, 0, 0})};
}

std::vector<MarionetteTransform> rest_of(const MarionetteSkeleton* skeleton) {
    std::size_t count = 0;
    ok(marionette_skeleton_joint_count(skeleton, &count));
    std::vector<MarionetteTransform> pose(count);
    ok(marionette_skeleton_rest_pose(skeleton, pose.data(), count));
    return pose;
}

} // namespace

// The sizes of API version 1 where pointers have 64 bits. Programs that are already built rely on them.
static_assert(sizeof(void*) != 8 ||
              (sizeof(MarionettePose) == 56 && sizeof(MarionetteTransform) == 80 &&
               sizeof(MarionetteOptionalPose) == 64 && sizeof(MarionetteJoint) == 272 && sizeof(MarionetteGoal) == 96 &&
               sizeof(MarionetteProblem) == 64 && sizeof(MarionetteSolution) == 24 &&
               sizeof(MarionetteProfile) == 648 && sizeof(MarionetteBodyInput) == 728 && sizeof(MarionetteBone) == 16 &&
               sizeof(MarionetteFingers) == 32 && sizeof(MarionetteMesh) == 40 && sizeof(MarionetteShape) == 56 &&
               sizeof(MarionettePlane) == 32 && sizeof(MarionetteTool) == 8 && sizeof(MarionetteControlSetup) == 112 &&
               sizeof(MarionetteToolStatus) == 80 && sizeof(MarionetteInfluence) == 8));

TEST_CASE("a solver bends an elbow by the law of cosines, and outlives its skeleton") {
    const auto skeleton = skeleton_of(arm_joints());
    const auto solver = make(marionette_solver_create, marionette_solver_destroy, skeleton_of(arm_joints()).get());
    std::vector pose = rest_of(skeleton.get());
    MarionetteGoal goal{.parts = MARIONETTE_GOAL_POSITION, .pose = {{0, 0.5, 0}}, .weight = 1};
    ok(marionette_skeleton_find(skeleton.get(), "tip", &goal.effector));
    const MarionetteProblem problem{.goals = &goal, .goal_count = 1, .search = 1};
    MarionetteSolution solution;
    ok(marionette_solver_solve(solver.get(), &problem, pose.data(), 3, &solution));
    CHECK(solution.status == MARIONETTE_REACHED);
    std::array<double, 6> values{};
    ok(marionette_joint_values(skeleton.get(), 1, &pose[1], values.data()));
    CHECK_THAT(std::abs(values[0]), WithinAbs(quarter_turn, 1e-4));
    ok(marionette_forward_kinematics(skeleton.get(), pose.data(), pose.data(), 3));
    CHECK(distance(pose[2].position, goal.pose.position) < 1e-5);

    goal.pose.position = {2, 0, 0};
    pose = rest_of(skeleton.get());
    ok(marionette_solver_solve(solver.get(), &problem, pose.data(), 3, &solution));
    CHECK(solution.status == MARIONETTE_OUT_OF_REACH);
    CHECK_THAT(solution.position_error, WithinAbs(1.3, 1e-6));
}

TEST_CASE("a chain gives poses, Jacobians and solutions") {
    const auto chain = make(marionette_chain_create, marionette_chain_destroy, skeleton_of(arm_joints()).get(), 2);
    const std::array values{0.0, 0.0, 0.0, quarter_turn};
    std::array<MarionettePose, 2> poses{};
    ok(marionette_chain_forward(chain.get(), values.data(), 2, 2, poses.data()));
    CHECK(distance(poses[1].position, {0.4, 0.3, 0}) < 1e-12);
    std::array<double, 12> jacobian{};
    ok(marionette_chain_jacobian(chain.get(), &values[2], 2, 1, jacobian.data()));
    const std::array<double, 12> expected{-0.3, -0.3, 0.4, 0, 0, 0, 0, 0, 0, 0, 1, 1};
    CHECK(std::ranges::equal(jacobian, expected, [](double a, double b) { return std::abs(a - b) < 1e-12; }));
    std::array found{0.3, 1.0};
    std::uint8_t reached = 0;
    ok(marionette_chain_solve(chain.get(), &poses[1], found.data(), 2, 1, 1e-7, found.data(), &reached));
    CHECK(reached == 1);
    CHECK_THAT(found[1], WithinAbs(quarter_turn, 1e-5));
}

TEST_CASE("a body's wrist is behind its grip, and a T-pose is measured") {
    MarionetteProfile profile{};
    const MarionettePose head{{0, 1.6, 0}, no_turn};
    const MarionettePose left{{-0.81, 1.355, 0.09}, {0, 0, -1, 1}};
    const MarionettePose right{{0.81, 1.355, 0.09}, {0, 0, 1, 1}};
    refused(marionette_calibrate(&head, &head, &head, &profile), "no T-pose");
    ok(marionette_calibrate(&head, &left, &right, &profile));
    CHECK_THAT(profile.eye_height, WithinAbs(1.6, 1e-9));

    const auto body = make(marionette_body_create, marionette_body_destroy, &profile);
    MarionetteBodyInput input{.head = head};
    input.grips[1] = {{{0.25, 1.1, -0.2}, no_turn}, 1};
    std::array<MarionettePose, MARIONETTE_BODY_JOINT_COUNT> joints{};
    ok(marionette_body_step(body.get(), &input, 0.01, joints.data(), joints.size()));
    REQUIRE(std::string(marionette_body_joint_name(13)) == "rightHand");
    CHECK(distance(joints[13].position, {0.28, 1.18, -0.2}) < 1e-6);
    CHECK(marionette_body_joint_name(MARIONETTE_BODY_JOINT_COUNT) == nullptr);

    const MarionettePose tipped{{}, {1, 0, 0, 1}};
    refused(marionette_body_teleport(body.get(), &tipped), "+Y up");
    refused(marionette_body_step(body.get(), &input, 0.01, joints.data(), 3), "must be 22");
    MarionetteAvatar* avatar = nullptr;
    const auto arm = skeleton_of(arm_joints());
    const MarionetteBone bone{"paw", 0};
    refused(marionette_avatar_create(arm.get(), nullptr, 0, body.get(), 0, &avatar), "no humanoid");
    refused(marionette_avatar_create(arm.get(), &bone, 1, body.get(), 0, &avatar), "'paw' is not the name of a bone");
}

TEST_CASE("a controller stops a ball at a plane, within the acceleration limit") {
    const auto skeleton = skeleton_of({joint("lift", -1, {}, MARIONETTE_SLIDER)});
    const MarionetteTool tool{0, 1};
    const std::array<float, 3> centre{};
    const MarionetteShape ball{.mesh = {.positions = centre.data(), .vertex_count = 1}, .radius = 0.1};
    const MarionettePlane table{{0, 0, 1}, -0.3};
    const MarionetteControlSetup setup{.tools = &tool,
                                       .tool_count = 1,
                                       .shapes = &ball,
                                       .shape_count = 1,
                                       .planes = &table,
                                       .plane_count = 1,
                                       .acceleration = 2};
    double value = 0;
    const auto controller =
        make(marionette_controller_create, marionette_controller_destroy, skeleton.get(), &setup, &value, 1U);
    const MarionetteOptionalPose target{{{0, 0, -1}, no_turn}, 1};
    double speed = 0;
    ok(marionette_controller_step(controller.get(), &target, 1, nullptr, 0, 0.05));
    ok(marionette_controller_state(controller.get(), &value, &speed, 1));
    CHECK_THAT(speed, WithinAbs(-0.1, 1e-3));
    for (int step = 0; step < 40; ++step) {
        ok(marionette_controller_step(controller.get(), &target, 1, nullptr, 0, 0.1));
    }
    MarionetteToolStatus status;
    ok(marionette_controller_tool(controller.get(), 0, &status));
    CHECK(status.hindrance == MARIONETTE_HINDRANCE_PLANE);
    CHECK_THAT(status.pose.position.z, WithinAbs(-0.3 + 0.1 + 0.005, 1e-4));
    refused(marionette_controller_tool(controller.get(), 1, &status), "past the last");
    refused(marionette_controller_step(controller.get(), &target, 1, nullptr, 0, -1), "time step");
    refused(marionette_controller_step(controller.get(), &target, 2, nullptr, 0, 0.1), "tool_count is 2");
}

TEST_CASE("a controller does not start outside its limits") {
    std::vector joints = arm_joints();
    joints[1].upper[0] = 1;
    const MarionetteControlSetup setup{};
    MarionetteController* none = nullptr;
    refused(
        marionette_controller_create(skeleton_of(joints).get(), &setup, std::array{0.0, 90.0, 0.0}.data(), 3, &none),
        "elbow is outside its limits");
}

TEST_CASE("a skin follows its bones") {
    const auto skeleton = skeleton_of(arm_joints());
    const std::array positions{0.1F, 0.0F, 0.02F, 0.7F, 0.0F, 0.02F, 0.5F, 0.02F, 0.0F};
    std::array<std::uint32_t, 3> indices{0, 1, 2};
    const MarionetteMesh mesh{positions.data(), nullptr, 3, indices.data(), 1};
    std::vector pose = rest_of(skeleton.get());
    ok(marionette_joint_transform(skeleton.get(), 1, std::array{quarter_turn, 0.0, 0.0, 0.0, 0.0, 0.0}.data(),
                                  &pose[1]));

    const auto rigid =
        make(marionette_skin_create, marionette_skin_destroy, skeleton.get(), &mesh, MARIONETTE_WEIGHTS_RIGID);
    std::array<MarionetteInfluence, 6> weights{};
    ok(marionette_skin_weights(rigid.get(), weights.data(), 2, 3));
    CHECK((weights[0].joint == 0 && weights[0].weight == 1 && weights[1].weight == 0 && weights[2].joint == 1));

    weights[1] = {1, 3}; // The first vertex now has a quarter of the shoulder.
    const auto blended =
        make(marionette_skin_create_weighted, marionette_skin_destroy, skeleton.get(), &mesh, weights.data(), 2U);
    std::array<float, 9> posed{};
    ok(marionette_skin_deform(blended.get(), MARIONETTE_SKINNING_LINEAR, pose.data(), 3, posed.data(), nullptr, 3));
    CHECK(distance({posed[0], posed[1], posed[2]}, {0.25 * 0.1 + 0.75 * 0.4, 0.75 * -0.3, 0.02}) < 1e-6);
    CHECK(distance({posed[3], posed[4], posed[5]}, {0.4, 0.3, 0.02}) < 1e-6);

    MarionetteSkin* none = nullptr;
    weights[0].joint = 3;
    refused(marionette_skin_create_weighted(skeleton.get(), &mesh, weights.data(), 2, &none), "joints are 0 to 2");
    refused(marionette_skin_deform(blended.get(), 3, pose.data(), 3, posed.data(), nullptr, 3), "the skinning");
    indices[2] = 3;
    refused(marionette_skin_create(skeleton.get(), &mesh, MARIONETTE_WEIGHTS_SMOOTH, &none), "does not have");
}

TEST_CASE("a bad joint is refused with its cause, and the handle is null") {
    using Damage = std::pair<const char*, void (*)(MarionetteJoint&)>;
    const auto [cause, damage] =
        GENERATE(Damage{"must be added before it", [](MarionetteJoint& one) { one.parent = 2; }},
                 Damage{"kind of joint elbow", [](MarionetteJoint& one) { one.kind = 5; }},
                 Damage{"not finite", [](MarionetteJoint& one) { one.origin.position.x = NAN; }},
                 Damage{"all zeros", [](MarionetteJoint& one) { one.origin.orientation = {}; }},
                 Damage{"scale of zero", [](MarionetteJoint& one) { one.origin.scale = {}; }},
                 Damage{"no direction", [](MarionetteJoint& one) { one.axis = {}; }},
                 Damage{"no finite number", [](MarionetteJoint& one) { one.lower[0] = NAN; }},
                 Damage{"speed limit", [](MarionetteJoint& one) { one.max_speed = -1; }},
                 Damage{"is a mimic", [](MarionetteJoint& one) { one.mimic_source = 99; }});
    std::vector joints = arm_joints();
    const auto good = skeleton_of(joints);
    damage(joints[1]);
    MarionetteSkeleton* skeleton = good.get();
    refused(marionette_skeleton_create(joints.data(), joints.size(), &skeleton), cause);
    CHECK(skeleton == nullptr);
}

TEST_CASE("null pointers, wrong sizes and bad numbers are refused, and change nothing") {
    const auto skeleton = skeleton_of(arm_joints());
    const auto solver = make(marionette_solver_create, marionette_solver_destroy, skeleton.get());
    const auto chain = make(marionette_chain_create, marionette_chain_destroy, skeleton.get(), 2);
    std::vector pose = rest_of(skeleton.get());
    MarionetteGoal goal{.effector = 3, .parts = MARIONETTE_GOAL_POSITION, .pose = {{0, 0.5, 0}}, .weight = 1};
    const MarionetteProblem problem{.goals = &goal, .goal_count = 1};
    MarionetteSolution solution;
    refused(marionette_solver_solve(solver.get(), &problem, pose.data(), 3, &solution), "an effector is not a joint");
    goal.effector = 2;
    refused(marionette_solver_solve(nullptr, &problem, pose.data(), 3, &solution), "the solver is NULL");
    refused(marionette_solver_solve(solver.get(), &problem, pose.data(), 3, nullptr), "the solution is NULL");
    refused(marionette_solver_solve(solver.get(), &problem, pose.data(), 2, &solution),
            "joint_count is 2, and must be 3");
    CHECK(pose[0].orientation.w == 1);

    MarionettePose out{};
    const std::array values{0.0, HUGE_VAL};
    refused(marionette_chain_forward(chain.get(), values.data(), 2, 1, &out), "not finite");
    refused(marionette_chain_forward(chain.get(), values.data(), 2, SIZE_MAX, &out), "2^31");
    refused(marionette_chain_forward(chain.get(), nullptr, 2, 1, &out), "NULL");
    ok(marionette_chain_forward(chain.get(), nullptr, 2, 0, nullptr));
    refused(marionette_skeleton_create(nullptr, 0, nullptr), "NULL");
    marionette_skeleton_destroy(nullptr);

    std::string elsewhere = "unset";
    std::thread([&] { elsewhere = marionette_error_message(); }).join();
    CHECK(elsewhere.empty());
}

} // namespace marionette
