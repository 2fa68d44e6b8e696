#include "app/sandbox/scenes/compare/stand.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace marionette::sandbox::compare {
namespace {

constexpr double tolerance_m = 5e-5;
constexpr double least_gain_m = 1e-9;
constexpr int joint_updates_a_frame = 4000; // So a long chain gets fewer iterations, and goes on in the next frame.
constexpr std::ptrdiff_t most_steps_back = 300;

/// To the side of the target, in the plane that faces the user, so that triangles and bends are seen face on.
Vec3 pole_for(const Vec3& target) {
    return glm::cross(target, Vec3{0, 0, 1});
}

/// Whether no joint but the root is bent, and the chain is in the plane that faces the user.
bool is_straight_in_view(const Pose& pose) {
    constexpr double rounding_rad = 1e-7;
    const auto direction = [](const Transform& local) { return local.orientation * Vec3{0, 1, 0}; };
    return std::abs(direction(pose.front()).z) < rounding_rad &&
           std::all_of(pose.begin() + 1, pose.end(), [&](const Transform& local) {
               return glm::distance(direction(local), Vec3{0, 1, 0}) < rounding_rad;
           });
}

} // namespace

Stand::Stand(std::size_t solver, int joints) : solver_index_(solver), chain_(make_even_chain(joints)), solver_(chain_) {
    for (int joint = 1; joint < joints && kind() == SolverKind::analytic; ++joint) {
        if (joint != elbow_of(chain_)) {
            locked_.push_back(joint);
        }
    }
    shown_.frames.resize(chain_.size());
    straighten();
}

void Stand::straighten() {
    slow_start_ = shown_.pose = rest_pose(chain_);
    show_pose();
    forget_progress();
}

void Stand::bend_to(const Vec3& target) {
    straighten();
    // Equal turns make an arc. Its chord gets shorter as they grow, until the arc is a circle.
    const int joints = chain_.size() - 1;
    const auto chord = [&](double turn) {
        return chain_length / joints * std::sin(joints * turn / 2) / std::sin(turn / 2);
    };
    double turn = full_turn / joints / 2;
    for (double change = turn / 2; change > 1e-9; change /= 2) {
        turn += chord(turn) > glm::length(target) ? change : -change;
    }
    for (int joint = 1; joint < joints && kind() != SolverKind::analytic; ++joint) {
        shown_.pose[joint].orientation = glm::angleAxis(turn, Vec3{0, 0, 1});
    }
    shown_.pose[0].orientation = shortest_arc(frames_of(chain_, shown_.pose).back().position, target);
    target_ = target;
    run_on_shown(frame_budget());
    work_ = {};
}

void Stand::aim_at(const Vec3& target) {
    if (target != target_) {
        target_ = target;
        show_pose();
        forget_progress();
    }
}

void Stand::solve() {
    slow_budget_ = 0;
    run_on_shown(frame_budget());
}

void Stand::solve_slowly() {
    if (has_settled_) {
        return;
    }
    if (slow_budget_ % frame_budget() == 0) {
        slow_start_ = shown_.pose;
        slow_budget_ = 0;
    }
    shown_.pose = slow_start_;
    run_on_shown(++slow_budget_);
}

void Stand::iterate() {
    const Frames before = shown_.frames;
    do {
        step();
    } while (!shown_.ends_iteration);
    shown_.joint = no_joint;
    shown_.strokes = outline_of(before);
    shown_.sentence.clear();
}

void Stand::step() {
    if (steps_.empty()) {
        steps_.push_back({.pose = shown_.pose, .frames = shown_.frames});
    }
    if (step_ + 1 == steps_.size()) {
        steps_.erase(steps_.begin(), steps_.end() - std::min(most_steps_back, std::ssize(steps_)));
        step_ = steps_.size() - 1;
        const Pose after = next_iteration();
        std::ranges::move(steps_of({kind(), chain_, shown_.pose, after, target_}), std::back_inserter(steps_));
    }
    shown_ = steps_[++step_];
    slow_budget_ = 0;
    has_settled_ = false;
    work_.iterations += shown_.ends_iteration ? 1 : 0;
}

void Stand::step_back() {
    if (step_ > 0) {
        shown_ = steps_[--step_];
    }
}

Stand::Work Stand::take_work() {
    const bool is_stepping_through = work_.iterations == 0 && !steps_.empty();
    return is_stepping_through ? Work{} : std::exchange(work_, {});
}

Pose Stand::next_iteration() {
    const double error = glm::distance(shown_.frames.back().position, target_);
    // Our solvers bend a chain out of line only after an iteration has failed, so a budget of one would never do it.
    constexpr int budget_to_leave_line = 6;
    const int most = is_in_line(shown_.frames, target_) ? budget_to_leave_line : 1;
    Pose after = shown_.pose;
    for (int budget = 1; budget <= most && error > tolerance_m; ++budget) {
        after = shown_.pose;
        if (run(budget, after).position_error < error - least_gain_m) {
            break;
        }
    }
    return after;
}

Solution Stand::run(int budget, Pose& pose) {
    const bool was_straight = is_straight_in_view(pose);
    const Goal goal{.effector = chain_.size() - 1,
                    .position = target_,
                    .pole = kind() == SolverKind::analytic ? std::optional(pole_for(target_)) : std::nullopt};
    const double start = clock();
    const Solution solution = solver_.solve(
        {.goals = {&goal, 1}, .solver = kind(), .locked = locked_, .tolerance = tolerance_m, .max_iterations = budget},
        pose);
    work_.seconds += clock() - start;
    if (was_straight) {
        swivel_into_view(chain_, target_, pose);
    }
    return solution;
}

void Stand::run_on_shown(int budget) {
    if (has_settled_) {
        return;
    }
    const Solution solution = run(budget, shown_.pose);
    has_settled_ = solution.status == SolveStatus::reached || solution.iterations < budget;
    show_pose();
    work_.iterations += solution.iterations;
}

void Stand::show_pose() {
    forward_kinematics(chain_, shown_.pose, shown_.frames);
    shown_.joint = no_joint;
    shown_.strokes.clear();
    shown_.sentence.clear();
    steps_.clear();
    step_ = 0;
}

void Stand::forget_progress() {
    has_settled_ = false;
    slow_budget_ = 0;
}

int Stand::frame_budget() const {
    return joint_updates_a_frame / chain_.size();
}

} // namespace marionette::sandbox::compare
