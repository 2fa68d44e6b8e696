#include "ik/puppet/whole_body.hpp"
#include "tests/ik/allocation_count.hpp"
#include "tests/support/catch.hpp"

namespace marionette::ik {
namespace {

constexpr double bone = 0.5;
constexpr int hips = 0;
constexpr int knee = 2;
constexpr int foot = 3;

WholeBodySetup setup_of(std::vector<Joint> joints, std::vector<int> pins) {
    Skeleton skeleton(std::move(joints));
    const std::vector<double> stiffness(skeleton.size(), 0.2);
    return {.skeleton = skeleton, .pose = rest_pose(skeleton), .stiffness = stiffness, .pins = std::move(pins)};
}

/// Hips at the origin, over a foot, with the knee bent by 0.4 rad.
WholeBodySetup leg(double most_bend = 2.5) {
    const Transform below{{0, -bone, 0}};
    return setup_of(
        {{},
         {.parent = 0, .kind = JointKind::ball, .rest = {-0.2}},
         {.parent = 1, .kind = JointKind::hinge, .origin = below, .limits = {Range{0.1, most_bend}}, .rest = {0.4}},
         {.parent = 2, .kind = JointKind::ball, .origin = below, .rest = {-0.2}}},
        {foot});
}

const Vec3 ankle{0, -2 * bone* std::cos(0.2), 0};

void settle(WholeBody& body, const Pull& pull) {
    for (int frame = 0; frame < 200; ++frame) {
        body.solve({&pull, 1});
    }
    REQUIRE(body.solve({&pull, 1}) == 0);
}

double knee_bend(const WholeBody& body) {
    return angle_between(body.pose()[knee].orientation, {1, 0, 0, 0});
}

} // namespace

TEST_CASE("hips that are pushed down bend the knee of a pinned leg by the law of cosines, and come back") {
    WholeBody body(leg());
    settle(body, {{hips}, ankle + Vec3{0, bone, 0}}); // An equilateral triangle.
    CHECK(std::abs(knee_bend(body) - 2 * half_turn / 3) < 1e-3);
    CHECK(glm::distance(body.frame(foot).position, ankle) < 1e-5);
    CHECK(angle_between(body.frame(foot).orientation, {1, 0, 0, 0}) < 1e-5);
    settle(body, {{hips}, Vec3(0)});
    CHECK(std::abs(knee_bend(body) - 0.4) < 1e-3);
}

TEST_CASE("a pull beyond a limit, or beyond reach, stops there and leaves the pin alone") {
    WholeBody body(leg(half_turn / 2));
    settle(body, {{hips}, ankle + Vec3{0, 0.6, 0}});
    CHECK(std::abs(glm::distance(body.frame(hips).position, ankle) - bone * std::numbers::sqrt2) < 1e-5);
    settle(body, {{hips}, ankle + Vec3{600, 800, 0}});
    CHECK(glm::distance(body.frame(hips).position, ankle + Vec3{0.6, 0.8, 0} * std::cos(0.05)) < 0.02);
    CHECK(glm::distance(body.frame(foot).position, ankle) < 1e-5);
}

TEST_CASE("with no pins, the body is carried whole") {
    WholeBody body(leg());
    body.unpin(foot);
    const Rigid carried{{0.5, 1, -2}, euler_rotation({2, 0.5, -1})};
    const Rigid wanted = carried * body.frame(foot);
    settle(body, {{foot}, wanted.position, wanted.orientation});
    CHECK(glm::distance(body.frame(hips).position, carried.position) < 1e-3);
    CHECK(std::abs(knee_bend(body) - 0.4) < 1e-3);
}

TEST_CASE("a pin on a tip holds that point, and lets the part turn about it") {
    WholeBodySetup setup = setup_of({{}}, {0});
    setup.tips = {{0, {0, -1, 0}}};
    WholeBody body(setup);
    settle(body, {{0}, {0.6, -0.2, 0}});
    CHECK(glm::distance(body.frame(0).position, Vec3{0.6, -0.2, 0}) < 1e-3);
    CHECK(glm::distance(body.frame(0) * Vec3{0, -1, 0}, Vec3{0, -1, 0}) < 1e-5);
}

TEST_CASE("the floor stops a rod that is swung down, where its end touches") {
    WholeBodySetup setup = setup_of({{.kind = JointKind::hinge, .axis = {0, 0, 1}}}, {no_joint});
    setup.hulls = {{{1, 0, 0}}};
    setup.floor = -0.5;
    WholeBody body(setup);
    settle(body, {{0, {1, 0, 0}}, {0.2, -1, 0}});
    CHECK(glm::distance(body.frame(0) * Vec3{1, 0, 0}, Vec3{std::sqrt(0.75), -0.5, 0}) < 1e-3);
    settle(body, {{0, {1, 0, 0}}, {0, 1, 0}});
    CHECK(glm::distance(body.frame(0) * Vec3{1, 0, 0}, Vec3{0, 1, 0}) < 1e-3);
}

TEST_CASE("a cone stops a ball at its rim, on the side of the pull") {
    WholeBody body(setup_of({{.kind = JointKind::ball, .axis = {0, 1, 0}, .cone = Cone{0.5, {0, 0}}}}, {no_joint}));
    for (const Vec3 side : {Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{-0.6, 0, -0.8}}) {
        settle(body, {{0, {0, 1, 0}}, side});
        CHECK(glm::distance(body.frame(0) * Vec3{0, 1, 0}, side * std::sin(0.5) + Vec3{0, std::cos(0.5), 0}) < 2e-3);
    }
}

TEST_CASE("pulling a mimic drives its source") {
    WholeBody body(setup_of({{.kind = JointKind::slider, .limits = {Range{0, 0.1}}},
                             {.kind = JointKind::slider, .axis = {0, 1, 0}, .mimic = Mimic{0, -2}}},
                            {no_joint}));
    settle(body, {{1}, {0, -0.1, 0}});
    CHECK(std::abs(body.pose()[0].position.x - 0.05) < 1e-4);
    settle(body, {{1}, {0, -1, 0}});
    CHECK(std::abs(body.pose()[1].position.y + 0.2) < 1e-9);
}

TEST_CASE("the pose meets a pull under scales and mirrors, as matrices have it") {
    const Vec3 scale = GENERATE(Vec3(2), Vec3{-2, 2, 2}, Vec3(-2));
    const Transform along{{0.5, 0, 0}};
    WholeBodySetup setup =
        setup_of({{.origin = {.scale = scale}},
                  {.parent = 0, .kind = JointKind::ball, .limits = {Range{-2, 2}, {-2, 2}, {-2, 2}}},
                  {.parent = 1, .kind = JointKind::hinge, .origin = along, .axis = {0, 0, 1}, .rest = {1}},
                  {.parent = 2, .origin = along}},
                 {no_joint});
    setup.base = {{1, 2, 3}, euler_rotation({0, 1, 0}), Vec3(0.5)};
    WholeBody body(setup);
    const Vec3 wanted =
        setup.base.position + euler_rotation({0.3, 0.4, 0.2}) * (body.frame(3).position - setup.base.position) * 0.8;
    settle(body, {{3}, wanted});
    const Vec3 end = (matrix_of(setup.base) * world_matrices(setup.skeleton, body.pose())[3])[3];
    CHECK(glm::distance(end, wanted) < 1e-3);
}

TEST_CASE("there are at most 16 pins, and solving, pinning and resetting allocate nothing") {
    std::vector<Joint> chain;
    chain.reserve(20);
    for (int joint = 0; joint < 20; ++joint) {
        chain.push_back({.parent = joint - 1, .kind = JointKind::ball, .origin = {{0, 0.05, 0}}});
    }
    WholeBody body(setup_of(chain, {}));
    const std::array pulls{Pull{{19}, {1, 1, 0}, Quat{1, 0, 0, 0}}, Pull{{18}, {0, 1, 1}, Quat{0, 1, 0, 0}}};
    const std::size_t before = allocation_count();
    int pinned = 0;
    int steps = 0;
    for (int joint = 0; joint < 18; ++joint) {
        pinned += body.pin(joint) ? 1 : 0;
        steps += body.solve(pulls);
    }
    body.reset();
    CHECK(allocation_count() == before);
    CHECK(pinned == 16);
    CHECK(steps > 0);
    CHECK_FALSE(body.is_pinned(0));
}

TEST_CASE("bounded least squares shares a step by weight, stops at a bound, and drops a contact that would pull") {
    BoundedLeastSquares system(2, 2);
    const auto solve = [&](const Range& first_bounds, std::optional<double> least_second) {
        system.clear();
        system.columns = {{1, 0, first_bounds}, {3}};
        const int sum = system.add_row({4, 1e-12});
        system.add(sum, 0, 1);
        system.add(sum, 1, 1);
        if (least_second) {
            system.add(system.add_row({*least_second, 1e-12, true}), 1, 1);
        }
        system.solve();
        return glm::dvec2{system.step()[0], system.step()[1]};
    };
    // x^2 + 3 y^2 is least on x + y = 4 where x = 3 y.
    CHECK(glm::distance(solve({}, {}), glm::dvec2{3, 1}) < 1e-9);
    CHECK(glm::distance(solve({0, 9}, {}), glm::dvec2{3, 1}) < 1e-9);
    CHECK(glm::distance(solve({-1, 2}, {}), glm::dvec2{2, 2}) < 1e-9);
    CHECK(glm::distance(solve({}, 0.5), glm::dvec2{3, 1}) < 1e-9);
    CHECK(glm::distance(solve({}, 2.5), glm::dvec2{1.5, 2.5}) < 1e-9);
}

} // namespace marionette::ik
