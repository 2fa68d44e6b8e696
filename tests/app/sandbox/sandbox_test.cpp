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

} // namespace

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
