#include "ik/solvers/free_chain.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace ik;

// Tested directly, because in Solver the general path would hide a failure here.
TEST_CASE("the free chain alone reaches from a bent pose, below a base that stays put") {
    constexpr int joints = 20;
    constexpr int base = 4;
    const Skeleton skeleton = even_chain(ball(), joints);
    FreeChain chain(skeleton);
    Random random;
    for (int trial = 0; trial < 200; ++trial) {
        Pose pose = rest_pose(skeleton);
        for (int joint = 0; joint < joints; ++joint) {
            pose[joint].orientation = glm::angleAxis(0.5, random.direction());
        }
        const Vec3 root = in_world(skeleton, pose)[base].position;
        const Vec3 target = root + random.direction() * random.between(0.1, 0.75); // It reaches 0.8.
        const Goal goal{.effector = joints, .position = target};
        REQUIRE(chain.load({.goals = {&goal, 1}, .mode = SolveMode::search, .base = base}, pose));
        chain.descend(100);
        chain.store(pose);
        CHECK(glm::distance(in_world(skeleton, pose).back().position, target) <= 1e-5 * 0.8);
        CHECK(in_world(skeleton, pose)[base].position == root);
    }
}

} // namespace marionette
