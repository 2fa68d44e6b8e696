#include "tests/ik/allocation_count.hpp"
#include "tests/ik/rigs.hpp"
#include "tests/support/catch.hpp"

#include <marionette/chain.hpp>

#include <valarray>

namespace marionette {
namespace {

using Values = std::vector<double>;

Values random_values(const Skeleton& skeleton, const Chain& chain, Random& random, int sets = 1) {
    Values values;
    while (std::ssize(values) < std::ptrdiff_t{sets} * chain.size()) {
        const Joint& joint = skeleton[chain.joints()[values.size() % chain.size()]];
        std::copy_n(random.values(joint).begin(), value_count(joint.kind), std::back_inserter(values));
    }
    return values;
}

/// The last joint's pose, by `forward_kinematics` on the whole skeleton.
Rigid tip_of(const Skeleton& skeleton, const Chain& chain, std::span<const double> values) {
    Pose pose = rest_pose(skeleton);
    for (int column = 0; column < chain.size();) {
        const int index = chain.joints()[column];
        JointValues own{};
        std::copy_n(&values[column], value_count(skeleton[index].kind), own.begin());
        pose[index] = local_transform(skeleton[index], own);
        column += value_count(skeleton[index].kind);
    }
    follow_mimics(skeleton, pose);
    return in_world(skeleton, pose).back().rigid();
}

/// Every kind of joint, under uneven scales, and then mimics of a joint on the chain, one off it, and a fixed one.
Skeleton mixed_skeleton(Random& random) {
    Skeleton skeleton;
    const auto add = [&](JointKind kind, int parent, std::optional<Mimic> mimic = {}) {
        return skeleton.add({.parent = parent,
                             .kind = kind,
                             .origin = {random.direction() * 0.3, random.rotation(), 1.0 + random.direction() * 0.3},
                             .axis = random.direction(),
                             .limits = {{{-1, 2}, {-1, 1}, {-2, 1}}},
                             .mimic = mimic});
    };
    for (const JointKind kind :
         {JointKind::fixed, JointKind::free, JointKind::hinge, JointKind::fixed, JointKind::slider, JointKind::ball}) {
        add(kind, skeleton.size() - 1);
    }
    const int aside = add(JointKind::hinge, 0);
    int last = add(JointKind::hinge, 5, Mimic{2, -0.5, 0.2});
    last = add(JointKind::slider, last, Mimic{aside, 0.1, 0.05});
    last = add(JointKind::hinge, last, Mimic{3, 2, 0.4});
    add(JointKind::fixed, last);
    return skeleton;
}

/// Hinges about random axes. Where there are that many, the third joint slides, the fourth has no limits, and the
/// eighth is locked.
Skeleton random_arm(int count, Random& random) {
    Skeleton skeleton;
    for (int index = 0; index <= count; ++index) {
        const Range range = index == 2 ? Range{-0.1, 0.2} : index == 3 ? Range{} : Range{-2.5, 2};
        skeleton.add({.parent = index - 1,
                      .kind = index == count ? JointKind::fixed : (index == 2 ? JointKind::slider : JointKind::hinge),
                      .origin = {random.direction() * 0.2, random.rotation(), Vec3{index == 1 ? 1.5 : 1}},
                      .axis = random.direction(),
                      .limits = {index == 7 ? Range{0.3, 0.3} : range}});
    }
    return skeleton;
}

std::vector<Rigid> reachable_targets(const Skeleton& skeleton, const Chain& chain, Random& random, int count) {
    std::vector<Rigid> targets(count);
    std::generate(targets.begin(), targets.end(),
                  [&] { return tip_of(skeleton, chain, random_values(skeleton, chain, random)); });
    return targets;
}

struct Answers {
    Answers(Chain& chain, const ChainTargets& targets)
        : size(chain.size()), values(targets.poses.size() * size), reached(targets.poses.size()) {
        const std::size_t before = allocation_count();
        chain.solve(targets, values, {std::begin(reached), reached.size()});
        const std::size_t allocations = allocation_count() - before;
        CHECK(allocations == 0);
    }
    [[nodiscard]] Values operator[](std::size_t index) const {
        const std::span<const double> own = std::span(values).subspan(index * size, size);
        return {own.begin(), own.end()};
    }

    std::size_t size;
    Values values;
    std::valarray<bool> reached;
};

void check_solves(const Skeleton& skeleton, Random& random, InstructionSet set, bool oriented, double tolerance) {
    Chain chain(skeleton, skeleton.size() - 1, set);
    const std::vector<Rigid> targets = reachable_targets(skeleton, chain, random, 21);
    const Answers answers(chain, {.poses = targets, .tolerance = tolerance, .oriented = oriented});
    for (std::size_t index = 0; index < targets.size(); ++index) {
        const Values values = answers[index];
        const Rigid tip = tip_of(skeleton, chain, values);
        REQUIRE(answers.reached[index]);
        REQUIRE(glm::distance(tip.position, targets[index].position) <= tolerance);
        REQUIRE((!oriented || angle_between(tip.orientation, targets[index].orientation) <= tolerance));
        for (int column = 0; column < chain.size(); ++column) {
            REQUIRE(chain.limits()[column].contains(values[column]));
        }
    }
}

TEST_CASE("A chain lists its values root first, with a mimic's source once") {
    Random random;
    const Skeleton skeleton = mixed_skeleton(random);
    const Chain chain(skeleton, skeleton.size() - 1);
    CHECK(std::vector(chain.joints().begin(), chain.joints().end()) == std::vector{1, 1, 1, 1, 1, 1, 2, 4, 5, 5, 5, 6});
    CHECK(std::isinf(chain.limits()[0].width()));
    CHECK(chain.limits()[6].max == 2);
    CHECK(chain.limits()[10].min == -2);
}

TEST_CASE("A planar arm's pose and Jacobian are those of geometry") {
    const Chain planar(arm(hinge({0, 0, 1}), hinge({0, 0, 1})), 2);
    const Values values{0, half_turn / 2}; // Up by 0.3, and then along -X by 0.25.
    Rigid tip;
    planar.forward(values, {&tip, 1});
    CHECK(glm::distance(tip.position, Vec3{-0.25, 0.3, 0}) < 1e-15);
    CHECK(angle_between(tip.orientation, glm::angleAxis(half_turn / 2, Vec3{0, 0, 1})) < 1e-15);
    const Values expected{-0.3, 0, -0.25, -0.25, 0, 0, 0, 0, 0, 0, 1, 1};
    Values matrix(12, 9.0);
    planar.jacobian(values, matrix);
    for (std::size_t cell = 0; cell < matrix.size(); ++cell) {
        CHECK(std::abs(matrix[cell] - expected[cell]) < 1e-15);
    }
}

TEST_CASE("A chain's poses and Jacobians agree with forward kinematics and its finite differences") {
    constexpr int sets = 3;
    constexpr double step = 1e-6;
    Random random;
    for (int trial = 0; trial < 10; ++trial) {
        const Skeleton skeleton = mixed_skeleton(random);
        const Chain chain(skeleton, skeleton.size() - 1);
        const std::size_t size = chain.size();
        const Values values = random_values(skeleton, chain, random, sets);
        std::vector<Rigid> poses(sets);
        Values matrices(6 * values.size());
        chain.forward(values, poses);
        chain.jacobian(values, matrices);
        for (std::size_t set = 0; set < sets; ++set) {
            const auto tip_after = [&](std::size_t column, double change) {
                Values moved = values;
                moved[set * size + column] += change;
                return tip_of(skeleton, chain, std::span(moved).subspan(set * size));
            };
            REQUIRE(glm::distance(poses[set].position, tip_after(0, 0).position) < 1e-12);
            REQUIRE(angle_between(poses[set].orientation, tip_after(0, 0).orientation) < 1e-12);
            for (std::size_t column = 0; column < size; ++column) {
                const auto rows_from = [&](std::size_t row) {
                    const std::size_t cell = (6 * set + row) * size + column;
                    return Vec3{matrices[cell], matrices[cell + size], matrices[cell + 2 * size]};
                };
                const Rigid from = tip_after(column, -step);
                const Rigid to = tip_after(column, step);
                const Quat turn = to.orientation * glm::conjugate(from.orientation);
                REQUIRE(glm::distance(rows_from(0), (to.position - from.position) / (2 * step)) < 1e-7);
                REQUIRE(glm::distance(rows_from(3), Vec3{turn.x, turn.y, turn.z} / step) < 1e-7);
            }
        }
    }
}

TEST_CASE("A batch reaches its targets within the limits, on arms of any length") {
    const InstructionSet set = GENERATE(InstructionSet::fastest, InstructionSet::portable);
    const bool oriented = GENERATE(true, false);
    Random random;
    for (const int count : {2, 4, 6, 7, 9, 17, 20}) {
        CAPTURE(count, oriented);
        check_solves(random_arm(count, random), random, set, oriented, count == 7 ? 1e-9 : 1e-5);
    }
}

TEST_CASE("A batch reaches its targets with balls and mimics") {
    Random random;
    check_solves(even_chain(ball({{{-1, 1}, {-1, 1}, {-1, 1}}}), 3), random, InstructionSet::fastest, true, 1e-5);
    Skeleton skeleton = random_arm(6, random);
    skeleton.add({.parent = 6, .kind = JointKind::hinge, .mimic = Mimic{1, 0.5, 0.1}});
    skeleton.add({.parent = 7, .origin = {.position = {0, 0.1, 0}}});
    check_solves(skeleton, random, InstructionSet::fastest, true, 1e-5);
}

TEST_CASE("No answer depends on the rest of the batch, or on its place in it") {
    const InstructionSet set = GENERATE(InstructionSet::fastest, InstructionSet::portable);
    const bool oriented = GENERATE(true, false);
    Random random;
    const Skeleton skeleton = random_arm(7, random);
    Chain chain(skeleton, 7, set);
    std::vector<Rigid> targets = reachable_targets(skeleton, chain, random, 39);
    targets[5].position.x = 10;
    targets[20].position.y = 1e90;
    const Values starts = random_values(skeleton, chain, random, 39);
    const Answers whole(chain, {.poses = targets, .starts = starts, .oriented = oriented});
    Chain copy = chain;
    for (const std::size_t count : {1, 3, 13}) {
        for (std::size_t first = 0; first < targets.size(); first += count) {
            const Answers part(copy, {.poses = std::span(targets).subspan(first, count),
                                      .starts = std::span(starts).subspan(first * 7, count * 7),
                                      .oriented = oriented});
            for (std::size_t index = 0; index < count; ++index) {
                REQUIRE(part[index] == whole[first + index]);
                REQUIRE(part.reached[index] == whole.reached[first + index]);
            }
        }
    }
}

TEST_CASE("A batch keeps a start that is an answer, whatever the orientation's length") {
    Random random;
    const Skeleton skeleton = random_arm(7, random);
    Chain chain(skeleton, 7);
    Values start = random_values(skeleton, chain, random);
    start[3] += 5 * full_turn; // This hinge has no limits.
    std::vector<Rigid> targets(3, tip_of(skeleton, chain, start));
    targets[1].orientation *= -1e-200;
    targets[2].orientation *= 1e200;
    const Answers answers(chain, {.poses = targets, .starts = start});
    for (std::size_t index = 0; index < answers.values.size(); ++index) {
        CHECK(answers.reached[index / 7]);
        CHECK(std::abs(answers.values[index] - start[index % 7]) < 1e-12);
    }
}

TEST_CASE("A batch's answer is exact even from a start of very many turns") {
    Random random;
    const Skeleton skeleton = random_arm(GENERATE(7, 20), random);
    Chain chain(skeleton, skeleton.size() - 1);
    const std::vector<Rigid> targets = reachable_targets(skeleton, chain, random, 1);
    const Answers answers(chain, {.poses = targets, .starts = Values(chain.size(), 1e50)});
    CHECK(answers.reached[0]);
    CHECK(glm::distance(tip_of(skeleton, chain, answers[0]).position, targets[0].position) <= 1e-5);
}

TEST_CASE("A batch gives the closest pose for a target out of reach") {
    const Skeleton skeleton = even_chain(hinge({0, 0, 1}, {-2, 2}), 5);
    Chain chain(skeleton, 5);
    const std::vector<Rigid> targets{{.position = {3, 0, 0}}, {.position = {0.3, 0.4, 0.2}}};
    const Answers answers(chain, {.poses = targets, .oriented = false});
    CHECK_FALSE(answers.reached[0]);
    CHECK_FALSE(answers.reached[1]);
    CHECK(glm::distance(tip_of(skeleton, chain, answers[0]).position, Vec3{1, 0, 0}) < 1e-3);
    CHECK(glm::distance(tip_of(skeleton, chain, answers[1]).position, Vec3{0.3, 0.4, 0}) < 1e-3);
}

TEST_CASE("A chain refuses bad sizes and numbers") {
    const Skeleton skeleton = arm(Joint{}, ball());
    for (const int effector : {-1, 0, 3}) {
        CHECK_THROWS_AS(Chain(skeleton, effector), std::invalid_argument);
    }
    Chain chain(skeleton, 2);
    Values three(3);
    Values four(4);
    Values matrix(24);
    Rigid pose;
    bool reached = false;
    CHECK_THROWS_AS(chain.forward(four, {&pose, 1}), std::invalid_argument);
    CHECK_THROWS_AS(chain.jacobian(three, matrix), std::invalid_argument);
    CHECK_THROWS_AS(chain.jacobian(four, matrix), std::invalid_argument);
    CHECK_THROWS_AS(chain.solve({.poses = {&pose, 1}}, four, {&reached, 1}), std::invalid_argument);
    CHECK_THROWS_AS(chain.solve({.poses = {&pose, 1}}, three, {}), std::invalid_argument);
    CHECK_NOTHROW(chain.solve({}, {}, {}));

    const Values bad_start{0, NAN, 0};
    const Rigid bad_position{.position = {0, HUGE_VAL, 0}};
    const Rigid no_orientation{.orientation = {0, 0, 0, 0}};
    for (const ChainTargets& targets : {ChainTargets{.poses = {&pose, 1}, .starts = four},
                                        {.poses = {&pose, 1}, .starts = bad_start},
                                        {.poses = {&pose, 1}, .tolerance = 0},
                                        {.poses = {&pose, 1}, .max_iterations = 0},
                                        {.poses = {&bad_position, 1}},
                                        {.poses = {&no_orientation, 1}}}) {
        CHECK_THROWS_AS(chain.solve(targets, three, {&reached, 1}), std::invalid_argument);
    }
}

} // namespace
} // namespace marionette
