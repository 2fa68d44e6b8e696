// The default search against an exhaustive one, and `PathFollower` against plain `follow`.
#include "tests/bench/worst_cases.hpp"

#include "tests/bench/measures.hpp"
#include "tests/bench/race.hpp"
#include "tests/ik/solvers/hard_cases.hpp"

#include <marionette/path_follower.hpp>

namespace marionette {
namespace {

constexpr int exhaustive_budget = 50'000;

struct Case {
    std::size_t subject = 0;
    std::vector<Goal> goals;
};

class Searches {
public:
    explicit Searches(const std::vector<Subject>& subjects) : subjects_(subjects) {
        for (const Subject& subject : subjects) {
            solvers_.emplace_back(subject.skeleton);
            rests_.push_back(rest_pose(subject.skeleton));
        }
    }

    /// With no `excess_rad` it is reachable.
    Case make_case(double excess_rad) {
        const std::size_t index = made_++ % subjects_.size();
        const auto& [skeleton, effectors] = subjects_[index];
        return {index, goals_met_by(skeleton, pose_past_limits(random_, skeleton, excess_rad), effectors, true)};
    }

    SolveStatus search(const Case& one, std::optional<int> budget) {
        pose_ = rests_[one.subject];
        const Problem problem{.goals = one.goals, .mode = SolveMode::search, .max_iterations = budget};
        return solvers_[one.subject].solve(problem, pose_).status;
    }

    /// Mean microseconds by default and when exhaustive. It counts the targets that each reaches.
    std::vector<double> race_on(const std::vector<Case>& cases, std::array<int, 2>& reached) {
        const auto contestant = [&](std::optional<int> budget, int& count) -> Contestant {
            return [this, budget, &cases, &count](int first, int end) {
                for (int index = first; index < end; ++index) {
                    count += search(cases[index], budget) == SolveStatus::reached ? 1 : 0;
                }
            };
        };
        const int count = static_cast<int>(cases.size());
        return race({contestant(std::nullopt, reached[0]), contestant(exhaustive_budget, reached[1])}, count,
                    std::max(1, count / 20));
    }

private:
    const std::vector<Subject>& subjects_;
    std::vector<Solver> solvers_;
    std::vector<Pose> rests_;
    Pose pose_;
    Random random_;
    std::size_t made_ = 0;
};

void measure_searches(const std::vector<Subject>& subjects) {
    constexpr int reachable_count = 10'000;
    constexpr std::size_t blocked_count = 20;
    Searches searches(subjects);
    std::vector<Case> cases(reachable_count);
    std::ranges::generate(cases, [&] { return searches.make_case(0); });
    std::array<int, 2> reached{};
    std::vector<double> times = searches.race_on(cases, reached);
    print_share("Solved from rest", 100.0 * reached[0] / reachable_count, 99.99,
                fmt::format("{:.1f} us, exhaustive {:.2f}% in {:.1f} us", times[0],
                            100.0 * reached[1] / reachable_count, times[1]));

    cases.clear();
    Random random(2);
    for (int tries = 0; tries < reachable_count && cases.size() < blocked_count; ++tries) {
        // Just past the limits, anywhere that the bones reach, and there with any orientation.
        Case one = searches.make_case(tries % 3 == 0 ? 0.5 : half_turn);
        if (tries % 3 == 2) {
            one.goals.front().orientation = random.rotation();
        }
        if (searches.search(one, std::nullopt) == SolveStatus::blocked) {
            cases.push_back(std::move(one));
        }
    }
    if (cases.empty()) {
        fmt::print("  Its limits block no target\n");
        return;
    }
    reached = {};
    times = searches.race_on(cases, reached);
    print_speedup("Time when blocked", times[1] / times[0], 10,
                  fmt::format("{:.2f} ms, exhaustive {:.1f} ms, which reaches {} of the {}", times[0] / 1000,
                              times[1] / 1000, reached[1], cases.size()));
}

struct Tally {
    int missed_frames = 0;
    int lost_paths = 0; ///< Those whose last frame is missed.
    double largest_step = 0;
    double microseconds = 0;
};

template <typename Follower>
void follow_path(const Skeleton& skeleton, const std::vector<std::vector<Goal>>& path, Tally& tally) {
    Follower follower(skeleton);
    Pose pose = rest_pose(skeleton);
    follower.solve({.goals = path.front(), .mode = SolveMode::search}, pose);
    std::vector<Pose> poses(path.size(), pose);
    bool reached = true;
    const double began = thread_microseconds();
    for (std::size_t frame = 1; frame < path.size(); ++frame) {
        reached = follower.solve({.goals = path[frame]}, pose).status == SolveStatus::reached;
        tally.missed_frames += reached ? 0 : 1;
        poses[frame] = pose;
    }
    tally.microseconds += thread_microseconds() - began;
    tally.lost_paths += reached ? 0 : 1;
    std::vector<JointValues> values = all_values(skeleton, poses.front());
    for (std::size_t frame = 1; frame < path.size(); ++frame) {
        tally.largest_step =
            std::max(tally.largest_step, largest_step(skeleton, poses[frame - 1], poses[frame], values));
    }
}

void measure_paths(const std::vector<Subject>& subjects) {
    constexpr int path_count = 200;
    constexpr int frames = 150;
    Random random;
    Tally plain;
    Tally follower;
    for (int index = 0; index < path_count; ++index) {
        const auto& [skeleton, effectors] = subjects[index % subjects.size()];
        std::vector<std::vector<Goal>> path;
        for (const Pose& source : smooth_motion(random, skeleton, frames + 1)) {
            path.push_back(goals_met_by(skeleton, source, effectors, true));
        }
        follow_path<Solver>(skeleton, path, plain);
        follow_path<PathFollower>(skeleton, path, follower);
    }
    for (const auto& [name, tally] : {std::pair{"follow", plain}, std::pair{"PathFollower", follower}}) {
        fmt::print("  {} paths by {}: {:.1f}% of frames missed, {} end on a miss, largest step {:.2f} rad, {:.1f} us\n",
                   path_count, name, 100.0 * tally.missed_frames / (path_count * frames), tally.lost_paths,
                   tally.largest_step, tally.microseconds / (path_count * frames));
    }
}

} // namespace

void measure_worst_cases(const std::vector<Subject>& subjects) {
    measure_searches(subjects);
    measure_paths(subjects);
}

void measure_ball_trees() {
    constexpr int tree_count = 200;
    fmt::print("{} trees of 5 to 20 limited balls, with up to four end effectors\n", tree_count);
    Random random;
    std::vector<Subject> subjects(tree_count);
    for (int index = 0; index < tree_count; ++index) {
        subjects[index].skeleton = limited_balls(random, 5 + index % 16, 0.25);
        subjects[index].effectors = tips_of(subjects[index].skeleton);
    }
    measure_worst_cases(subjects);
}

} // namespace marionette
