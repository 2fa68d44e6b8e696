#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

#include <marionette/two_bone.hpp>

namespace marionette {

TEST_CASE("bones of 3 and 4 make a right angle over a distance of 5, on the pole's side") {
    const LimbSolution solved = solve_two_bone({{0, 0, 0}, {3, 0, 0}, {7, 0, 0}}, {{0, 0, -5}, {0, -9, 2}});
    CHECK(solved.reach == Reach::reached);
    CHECK(glm::distance(solved.limb.middle, {0, -2.4, -1.8}) < 1e-14);
    CHECK(glm::distance(solved.limb.tip, {0, 0, -5}) < 1e-14);
}

TEST_CASE("a limb keeps its lengths and comes as near as it can, however degenerate the case") {
    const double upper = GENERATE(0.0, 0.25, 0.3);
    const double lower = GENERATE(0.0, 0.25);
    const double distance = GENERATE(0.0, 1e-13, 1e-9, 0.05, 0.4, 0.55, 1000.0);
    const double pole = GENERATE(0.0, 1.0, -1.0);
    CAPTURE(upper, lower, distance, pole);
    const Vec3 down{0, -1, 0};
    const Limb limb =
        solve_two_bone({Vec3{0}, -down * upper, -down * (upper + lower)}, {down * distance, down * pole}).limb;
    const double miss = std::max({0.0, distance - upper - lower, std::abs(upper - lower) - distance});
    CHECK_THAT(glm::length(limb.middle), WithinAbs(upper, 1e-12));
    CHECK_THAT(glm::distance(limb.middle, limb.tip), WithinAbs(lower, 1e-12));
    CHECK_THAT(glm::distance(limb.tip, down * distance), WithinAbs(miss, 1e-12));
}

TEST_CASE("a limb says why it missed") {
    const Limb limb{{0, 0, 0}, {3, 0, 0}, {3, 4, 0}};
    CHECK(solve_two_bone(limb, {{8, 0, 0}}).reach == Reach::too_far);
    CHECK(solve_two_bone(limb, {{0.5, 0, 0}}).reach == Reach::too_close);
    const LimbSolution refused = solve_two_bone(limb, {{std::nan(""), 0, 0}});
    CHECK(refused.reach == Reach::invalid_input);
    CHECK(refused.limb.tip == limb.tip);
}

TEST_CASE("with no pole, the bend is carried along") {
    const Limb limb = solve_two_bone({{0, 0, 0}, {1.8, 0, 2.4}, {5, 0, 0}}, {{0, 5, 0}}).limb;
    CHECK(glm::distance(limb.middle, {0, 1.8, 2.4}) < 1e-14);
}

TEST_CASE("many limbs in one call get what each gets alone, degenerate ones among them") {
    constexpr int count = 1003;
    Random random;
    std::vector<Limb> limbs(count);
    std::vector<LimbGoal> goals(count);
    for (int index = 0; index < count; ++index) {
        const Vec3 root = random.direction();
        const Vec3 middle = root + random.direction() * (index % 53 == 0 ? 0 : 0.4);
        const Vec3 line = random.direction();
        limbs[index] = {root, middle, middle + random.direction() * 0.25};
        goals[index] = {root + line * (index % 47 == 0 ? 0 : random.between(0, 0.8)),
                        index % 41 == 0 ? line : random.direction()};
    }
    goals[500].target.x = std::nan("");
    goals[600].pole = Vec3{0};
    std::vector<LimbSolution> solved(count);
    solve_two_bone(limbs, goals, solved, GENERATE(InstructionSet::fastest, InstructionSet::portable));
    for (int index = 0; index < count; ++index) {
        const LimbSolution alone = solve_two_bone(limbs[index], goals[index]);
        CAPTURE(index);
        CHECK(solved[index].reach == alone.reach);
        CHECK(solved[index].limb.root == alone.limb.root);
        CHECK(glm::distance(solved[index].limb.middle, alone.limb.middle) < 1e-12);
        CHECK(glm::distance(solved[index].limb.tip, alone.limb.tip) < 1e-12);
    }
}

TEST_CASE("soft reach leaves near targets alone, has no kink, and never passes full length") {
    CHECK(soft_reach(0.4, 0.55, 0.05) == 0.4);
    CHECK_THAT((soft_reach(0.5 + 1e-6, 0.55, 0.05) - 0.5) / 1e-6, WithinAbs(1, 1e-4));
    CHECK(soft_reach(0.55, 0.55, 0.05) < soft_reach(0.6, 0.55, 0.05));
    CHECK(soft_reach(0.6, 0.55, 0.05) < 0.55);
    CHECK(soft_reach(1000, 0.55, 0.05) == 0.55);
    CHECK(soft_reach(0.6, 0.55, 0) == 0.55);
}

} // namespace marionette
