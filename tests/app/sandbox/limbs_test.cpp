#include "app/sandbox/rig/limbs.hpp"
#include "tests/support/catch.hpp"

namespace marionette {
using namespace sandbox;
namespace {

/// A spine that forks into an arm of two bones with a tip, and a bare head.
Skeleton figure() {
    const Transform up{{0, 0.5, 0}};
    return Skeleton({{.name = "spine", .kind = JointKind::ball},
                     {.name = "chest", .parent = 0, .kind = JointKind::ball, .origin = up},
                     {.name = "arm", .parent = 1, .kind = JointKind::ball},
                     {.name = "forearm", .parent = 2, .kind = JointKind::hinge, .origin = up},
                     {.name = "forearm_end", .parent = 3, .origin = up},
                     {.name = "head", .parent = 1, .kind = JointKind::ball, .origin = up}});
}

double tip_height(const Skeleton& skeleton) {
    std::vector<Transform> world(skeleton.size());
    forward_kinematics(skeleton, rest_pose(skeleton), world);
    return world[find_limbs(skeleton).back().back()].position.y;
}

} // namespace

TEST_CASE("limbs run from fork to fork or leaf, and a lone joint is none") {
    const std::vector<LimbPath> limbs = find_limbs(figure());
    CHECK(limbs == std::vector<LimbPath>{{0, 1}, {2, 3, 4}});
    CHECK(!ends_in_leaf(figure(), limbs[0]));
    CHECK(ends_in_leaf(figure(), limbs[1]));
}

TEST_CASE("a limb gains or loses one bone like its last") {
    const LimbPath arm{2, 3, 4};
    const Skeleton longer = with_bone_added(figure(), arm);
    CHECK(joint_count(longer, find_limbs(longer).back()) == 3);
    CHECK(longer[4].kind == JointKind::hinge);
    CHECK(tip_height(longer) == 2);

    const Skeleton shorter = with_bone_removed(figure(), arm);
    CHECK(joint_count(shorter, find_limbs(shorter).back()) == 1);
    CHECK(tip_height(shorter) == 1);
    CHECK(shorter[shorter[shorter.find("head").value_or(0)].parent].name == "chest");
}

} // namespace marionette
