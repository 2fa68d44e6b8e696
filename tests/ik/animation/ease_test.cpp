#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

#include <marionette/animation.hpp>

namespace marionette {

TEST_CASE("easing keeps to the speed and the limits, and arrives exactly") {
    Random random;
    for (int trial = 0; trial < 50; ++trial) {
        const Skeleton skeleton = random.tree(8);
        const Pose goal = random.pose(skeleton);
        Pose pose = random.pose(skeleton);
        double fastest = 0;
        bool stayed_within = true;
        bool arrived = false;
        for (int frame = 0; frame < 1000 && !arrived; ++frame) {
            const Pose before = pose;
            arrived = ease_toward(skeleton, pose, goal, {.turning = 2}, 0.02);
            fastest = std::max(fastest, largest_turn(before, pose) / 0.02);
            stayed_within = stayed_within && within_limits(skeleton, pose);
        }
        CAPTURE(trial);
        CHECK(fastest <= 2 + 1e-9);
        CHECK(stayed_within);
        CHECK(arrived);
        CHECK(pose == goal);
    }
}

TEST_CASE("a limited joint eases the long way round, and a free one the short way") {
    const Range range{-3, 3};
    const bool limited = GENERATE(true, false);
    const Skeleton skeleton = even_chain(ball({locked_axis, locked_axis, limited ? range : Range{}}), 1);
    Pose pose = rest_pose(skeleton);
    Pose goal = pose;
    pose[0] = local_transform(skeleton[0], {0, 0, 2.5});
    goal[0] = local_transform(skeleton[0], {0, 0, -2.5});
    CHECK(!ease_toward(skeleton, pose, goal, {.turning = 1}, 0.25));
    CHECK_THAT(values_of(skeleton[0], pose[0])[2], WithinAbs(limited ? 2.25 : 2.75, 1e-12));
}

} // namespace marionette
