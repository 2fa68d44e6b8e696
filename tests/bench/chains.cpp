// Long chains: against FABRIK, and against shorter chains.
#include "tests/bench/measures.hpp"
#include "tests/bench/race.hpp"
#include "tests/ik/rigs.hpp"

namespace marionette {
namespace {

constexpr int ball_count = 50;
constexpr double tolerance = 1e-4; // The chains are 1 long.

/// FABRIK as its paper has it, on bare points: it pays for no rotations, limits or set-up.
void plain_fabrik(std::span<Vec3> points, const Vec3& target) {
    constexpr int most_iterations = 50'000;
    constexpr double bone = 1.0 / ball_count;
    const auto pulled = [](const Vec3& point, const Vec3& anchor) {
        return anchor + (point - anchor) * (bone / glm::distance(point, anchor));
    };
    const Vec3 root = points.front();
    for (int iteration = 0; iteration < most_iterations && glm::distance(points.back(), target) > tolerance;
         ++iteration) {
        points.back() = target;
        for (int index = ball_count - 1; index > 0; --index) {
            points[index] = pulled(points[index], points[index + 1]);
        }
        points.front() = root;
        for (int index = 1; index <= ball_count; ++index) {
            points[index] = pulled(points[index], points[index - 1]);
        }
    }
}

/// Mean microseconds of the default solver and of plain FABRIK, from the straight pose.
std::vector<double> race_to(const std::vector<Vec3>& targets, std::string_view title) {
    const int count = static_cast<int>(targets.size());
    const Skeleton skeleton = even_chain(ball(), ball_count);
    const Pose rest = rest_pose(skeleton);
    std::vector<Vec3> straight;
    for (const Transform& frame : in_world(skeleton, rest)) {
        straight.push_back(frame.position);
    }
    Solver solver(skeleton);
    std::vector<Pose> ours(count, rest);
    std::vector<Pose> our_fabrik(count, rest);
    std::vector<std::vector<Vec3>> plain(count, straight);
    const auto library = [&](SolverKind kind, std::vector<Pose>& poses) {
        return [&, kind](int first, int end) {
            for (int index = first; index < end; ++index) {
                const Goal goal{.effector = ball_count, .position = targets[index]};
                solver.solve({.goals = {&goal, 1}, .solver = kind, .mode = SolveMode::search, .tolerance = tolerance},
                             poses[index]);
            }
        };
    };
    const auto baseline = [&](int first, int end) {
        for (int index = first; index < end; ++index) {
            plain_fabrik(plain[index], targets[index]);
        }
    };
    std::vector<double> times =
        race({library(SolverKind::automatic, ours), baseline, library(SolverKind::fabrik, our_fabrik)}, count, 100);

    int solved = 0;
    int solved_plainly = 0;
    for (int index = 0; index < count; ++index) {
        solved += glm::distance(in_world(skeleton, ours[index]).back().position, targets[index]) <= tolerance ? 1 : 0;
        solved_plainly += glm::distance(plain[index].back(), targets[index]) <= tolerance ? 1 : 0;
    }
    print_share(fmt::format("Solved, {}", title), 100.0 * solved / count, 100,
                fmt::format("plain FABRIK {:.2f}%", 100.0 * solved_plainly / count));
    print_speedup(
        fmt::format("Time, {}", title), times[1] / times[0], 5,
        fmt::format("{:.1f} us, plain FABRIK {:.1f} us, the fabrik solver {:.1f} us", times[0], times[1], times[2]));
    return times;
}

} // namespace

void measure_ball_chain() {
    constexpr int count = 2000;
    fmt::print("{} ball joints, {} targets of each kind\n", ball_count, count);
    Random random;
    std::vector<Vec3> anywhere;
    std::vector<Vec3> far_out;
    for (int index = 0; index < count; ++index) {
        const Vec3 direction = random.direction();
        anywhere.push_back(direction * 0.95 * std::cbrt(random.between(0, 1)));
        far_out.push_back(direction * random.between(0.95, 0.999));
    }
    const std::vector<double> inner = race_to(anywhere, "within 95% of reach");
    const std::vector<double> outer = race_to(far_out, "at 95-99.9%");
    print_speedup("Time, both kinds", (inner[1] + outer[1]) / (inner[0] + outer[0]), 5, "");
}

void measure_scaling() {
    constexpr int count = 2000;
    constexpr double goal_ratio = 12;
    fmt::print("From 20 to 200 hinges: a solve of three iterations, for each iteration\n");
    for (const SolverKind kind : {SolverKind::jacobian, SolverKind::ccd, SolverKind::fabrik}) {
        std::array<double, 2> iterations{};
        const auto contestant = [&](int joints, double& total) -> Contestant {
            Random random;
            std::vector<std::pair<Joint, double>> bones(joints);
            for (auto& bone : bones) {
                bone = {hinge(random.direction()), 1.0 / joints};
            }
            const auto rig = std::make_shared<Rig>(chain(bones), kind);
            rig->problem.max_iterations = 3;
            rig->problem.tolerance = 1e-14;
            return [rig, &total, random](int first, int end) mutable {
                for (int index = first; index < end; ++index) {
                    total += rig->solve({.position = random.direction() * 0.5}).iterations;
                }
            };
        };
        const std::vector<double> times =
            race({contestant(20, iterations[0]), contestant(200, iterations[1])}, count, 100);
        const double few = times[0] * count / iterations[0];
        const double many = times[1] * count / iterations[1];
        print_row(name_of(kind), fmt::format("{:.1f}x", many / few), fmt::format("<= {}x", goal_ratio),
                  many / few <= goal_ratio, fmt::format("{:.1f} us and {:.1f} us", few, many));
    }
}

} // namespace marionette
