#include "tests/app/sandbox/running_sandbox.hpp"
#include "tests/support/catch.hpp"

#include <algorithm>

namespace marionette::sandbox {
namespace {

struct Stage : RunningSandbox {
    [[nodiscard]] Vec3 cube() const { return sandbox.targets().front().pose.position; }

    double largest_turn_in_step(double dt) {
        const Pose before = *sandbox.scene().status().pose;
        step(dt);
        const Pose& after = *sandbox.scene().status().pose;
        double largest = 0;
        for (std::size_t joint = 0; joint < before.size(); ++joint) {
            largest = std::max(largest, angle_between(before[joint].orientation, after[joint].orientation));
        }
        return largest;
    }
};

/// Gives the status that it is told to, and notes what its step was told.
struct StubScene final : Scene {
    void step(const SceneStep& step, Feedback& /*feedback*/) override { by_mouse = step.by_mouse; }
    void draw(const scenery::Shapes& /*shapes*/, DrawList& /*list*/) const override {}
    void move(const Rigid& /*new_from_old*/) override {}
    void lay_out(Controls& /*controls*/) const override {}
    [[nodiscard]] SceneStatus status() const override { return given; }

    SceneStatus given;
    bool by_mouse = false;
};

StubScene& put_stub_in(Sandbox& sandbox) {
    auto scene = std::make_unique<StubScene>();
    StubScene& stub = *scene;
    sandbox.swap_scene(std::move(scene)).reset();
    return stub;
}

} // namespace

TEST_CASE_METHOD(Stage, "a scene's step says whether the mouse is the user") {
    step();
    CHECK_FALSE(sandbox.options().by_mouse);
    send("by_mouse", true);
    const StubScene& scene = put_stub_in(sandbox);
    step();
    CHECK(scene.by_mouse);
}

TEST_CASE_METHOD(Stage, "a hand closes on a second tool as it does on the first") {
    StubScene& scene = put_stub_in(sandbox);
    input.head = standing_rig().head;
    const HeldTool sword{right, {{0.2, 1.3, -0.4}}};
    const HeldTool shield{left, {{-0.3, 1.4, -0.3}}};
    const auto left_hand_with = [&](const HeldTool& tool, const std::optional<HeldTool>& second_tool) {
        scene.given = {.tool = tool, .second_tool = second_tool};
        for (int frame = 0; frame < 90; ++frame) {
            step();
        }
        return sandbox.user().figure().moment().fingers[left];
    };
    const FingerTurns open = left_hand_with(sword, {});
    const FingerTurns closed = left_hand_with(shield, {});
    REQUIRE(closed != open);
    CHECK(left_hand_with(sword, shield) == closed);
    for (const HeldTool& held : {sword, shield}) {
        CHECK(glm::distance(sandbox.user().figure().arm(held.hand).wrist, held.grip.position) < 0.12);
    }
}

TEST_CASE_METHOD(Stage, "a frame that lasts for years is cut short, and the next is normal") {
    sandbox.move_target({-0.4, -0.3, 0});
    CHECK_THAT(largest_turn_in_step(1e8), WithinAbs(4 * 0.1, 1e-6));
    CHECK_THAT(largest_turn_in_step(frame_s), WithinAbs(4 * frame_s, 1e-6));
    CHECK(largest_turn_in_step(-1) < 1e-12);
}

TEST_CASE_METHOD(Stage, "a cube lights up when a hand is within 8 cm of it") {
    for (const double distance : {0.09, 0.07, 0.09}) {
        input.hands[left] = {.tracked = true, .grip = {cube() + Vec3{0, 0, distance}}};
        step();
        CHECK(sandbox.targets().front().highlighted == (distance < 0.08));
    }
}

TEST_CASE_METHOD(Stage, "when the runtime recentres, the scene stays in front of the user") {
    const Vec3 from_head = cube() - input.head.position;
    input.head.position = {3, 1.2, -2};
    input.space_moved = true;
    step();
    CHECK(glm::distance(cube(), input.head.position + from_head) < 1e-9);
}

TEST_CASE_METHOD(Stage, "the chain keeps its cube and finds it again at every joint count") {
    const Vec3 place = cube();
    for (int joints = 2; joints <= 50; ++joints) {
        send("joints", static_cast<double>(joints));
        for (int frame = 0; frame < 90; ++frame) {
            step();
        }
        CHECK(sandbox.scene().joint_count() == joints);
        CHECK(sandbox.error() < 1e-3);
    }
    CHECK(cube() == place);
}

} // namespace marionette::sandbox
