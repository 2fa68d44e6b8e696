#include "ik/control/escape.hpp"

#include "ik/control/diagnosis.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

// Two degrees: a little more than counts as a miss, so an orientation that only just misses starts no search.
constexpr double stalled_rad = 0.035;
static_assert(stalled_rad >= missed_rad, "a tool with no hindrance must not start a search");
constexpr double metres_a_radian = 0.04;
constexpr double search_after_s = 0.15;
constexpr int max_seeds = 12;
constexpr int seeds_a_failed_route = 3; // Routes are dear, so fewer are tried.
constexpr int iterations_a_seed = 48;
constexpr int iterations_a_step = 6;

std::vector<int> actuators_of(const Mechanism& mechanism, int group) {
    std::vector<int> actuators;
    for (int index = 0; index < mechanism.arm_actuators; ++index) {
        if (mechanism.actuators[index].group == group) {
            actuators.push_back(index);
        }
    }
    return actuators;
}

} // namespace

double Escape::Miss::cost() const {
    return position + metres_a_radian * angle;
}

Escape::Escape(const Mechanism& mechanism, CollisionAvoidance& avoidance, DifferentialIk& ik, int group)
    : mechanism_(mechanism), avoidance_(avoidance), ik_(ik), group_(group), actuators_(actuators_of(mechanism, group)),
      planner_(mechanism, avoidance, actuators_), home_(mechanism.size()), goals_(mechanism.tools.size()),
      solution_(home_), step_(home_), bounds_(home_.size()) {}

void Escape::set_home(std::span<const double> values) {
    std::ranges::copy(values, home_.begin());
    random_.seed();
    planner_.forget_trail();
    cancel();
}

void Escape::cancel() {
    enter(Phase::watching);
    seeds_ = 0;
    planner_.is_exact = false;
}

void Escape::enter(Phase phase) {
    phase_ = phase;
    stalled_s_ = 0;
    iterations_ = 0;
    least_seconds_left_ = HUGE_VAL;
}

void Escape::step(const JointState& state, std::span<const std::optional<ToolGoal>> goals,
                  std::span<const ToolStatus> tools, double dt) {
    planner_.note(state.values);
    Miss miss;
    bool is_blocked = false;
    for (std::size_t tool = 0; tool < goals.size(); ++tool) {
        goals_[tool] = mechanism_.tools[tool].group == group_ ? goals[tool] : std::nullopt;
        if (goals_[tool]) {
            miss = {std::max(miss.position, tools[tool].position_error), std::max(miss.angle, tools[tool].angle_error)};
            is_blocked |= tools[tool].hindrance != Hindrance::speed && tools[tool].hindrance != Hindrance::none;
        }
    }
    // The other groups are obstacles, wherever they now are.
    for (int index = 0; index < mechanism_.size(); ++index) {
        if (mechanism_.actuators[index].group != group_) {
            solution_[index] = state.values[index];
        }
    }
    if (phase_ == Phase::moving) {
        move(state, dt);
    } else if (!has_stalled(state, miss, is_blocked, dt)) {
        cancel();
    } else if (phase_ == Phase::routing) {
        route(state);
    } else if (phase_ == Phase::searching) {
        search(state, miss);
    } else if (stalled_s_ > search_after_s) {
        enter(Phase::searching);
    }
}

bool Escape::has_stalled(const JointState& state, const Miss& miss, bool is_blocked, double dt) {
    constexpr double memory_s = 0.1;
    constexpr double closing_within_s = 0.7;
    constexpr double slow_hand = 0.15; // Metres a second. A faster goal may soon lead the arm out by itself.
    recent_cost_ = glm::mix(miss.cost(), std::max(recent_cost_, miss.cost()), std::exp(-dt / memory_s));
    // A slow robot may be far from a goal that nothing keeps it from.
    const double steady_m_s = is_blocked ? HUGE_VAL : 0.05;
    const bool closes = (recent_cost_ - miss.cost()) / memory_s > std::min(miss.cost() / closing_within_s, steady_m_s);
    const bool is_at_full_speed = std::ranges::any_of(actuators_, [&](int index) {
        return std::abs(state.velocities[index]) > 0.8 * mechanism_.actuators[index].speed;
    });
    const bool goal_is_fast = std::ranges::any_of(goals_, [](const std::optional<ToolGoal>& goal) {
        return goal && Miss{glm::length(goal->velocity.linear), glm::length(goal->velocity.angular)}.cost() > slow_hand;
    });
    // Once the search has begun, creeping toward the goal does not stop it.
    const bool stalled = (miss.position > missed_m || miss.angle > stalled_rad) && !goal_is_fast &&
                         (phase_ != Phase::watching || (!closes && !is_at_full_speed));
    stalled_s_ = stalled ? stalled_s_ + dt : 0;
    return stalled;
}

void Escape::search(const JointState& state, const Miss& miss) {
    // A search that failed is not repeated until the goals have moved. Their sum stands for them all.
    Rigid goals;
    for (const std::optional<ToolGoal>& goal : goals_) {
        goals = goal ? Rigid{goals.position + goal->pose.position, goals.orientation * goal->pose.orientation} : goals;
    }
    const Miss moved{glm::distance(goals.position, searched_for_.position),
                     angle_between(goals.orientation, searched_for_.orientation)};
    if (seeds_ == 0 || (seeds_ >= max_seeds && moved.cost() > missed_m)) {
        searched_for_ = goals;
        seeds_ = 0;
    }
    for (int count = 0; count < iterations_a_step && (iterations_ > 0 || seeds_ < max_seeds); ++count) {
        if (iterations_++ == 0) {
            seed(state);
        }
        // The posture chooses among the solutions at first, and then gives way so that the goals are met exactly.
        constexpr int drifting_iterations = 12;
        const bool drifts = iterations_ < drifting_iterations;
        if ((refine(drifts ? 0.05 : 0) || drifts) && iterations_ < iterations_a_seed) {
            continue;
        }
        iterations_ = 0;
        if (is_worth_moving(state, miss) && !avoidance_.find_collision(solution_)) {
            enter(Phase::routing);
            return;
        }
    }
}

/// From home, then from the posture, and then from poses ever farther from that.
void Escape::seed(const JointState& state) {
    const int seed = seeds_++;
    for (const int index : actuators_) {
        const double spread = static_cast<double>(seed) / max_seeds;
        const double scattered =
            glm::mix(mechanism_.actuators[index].posture, mechanism_.sample(index, random_fraction(random_)), spread);
        const double value = seed == 0 ? home_[index] : seed == 1 ? mechanism_.actuators[index].posture : scattered;
        // A hinge with more than a turn of range may have the same pose nearer by, and still well within its limits.
        constexpr double spare_rad = 1;
        const Actuator& actuator = mechanism_.actuators[index];
        const double nearest = state.values[index] + std::remainder(value - state.values[index], full_turn);
        const bool has_room =
            actuator.range.contains(nearest - spare_rad) && actuator.range.contains(nearest + spare_rad);
        solution_[index] = !actuator.slides && has_room ? nearest : value;
    }
    // An arm that has been let go must not be swung about for another's sake.
    for (std::size_t tool = 0; tool < goals_.size(); ++tool) {
        for (const int index : mechanism_.tools[tool].actuators) {
            const std::optional<ToolGoal>& goal = goals_[tool];
            solution_[index] = !goal || goal->is_parked ? state.values[index] : solution_[index];
        }
    }
}

bool Escape::refine(double posture_gain) {
    constexpr double longest_step_rad = 0.4;
    constexpr double converged_rad = 0.001;
    std::ranges::fill(step_, 0);
    std::ranges::fill(bounds_, Range{0, 0});
    avoidance_.find_dampers(solution_, step_, 1);
    ik_.linearise(goals_);
    solution_miss_ = {};
    for (std::size_t tool = 0; tool < goals_.size(); ++tool) {
        solution_miss_ = {std::max(solution_miss_.position, glm::length(ik_.error(tool).position)),
                          std::max(solution_miss_.angle, glm::length(ik_.error(tool).rotation))};
    }
    for (const int index : actuators_) {
        const Actuator& actuator = mechanism_.actuators[index];
        const double longest = longest_step_rad * actuator.unit;
        bounds_[index] = {std::max(actuator.range.min - solution_[index], -longest),
                          std::min(actuator.range.max - solution_[index], longest)};
        step_[index] = posture_gain * mechanism_.to_posture(index, solution_[index]);
    }
    ik_.solve(bounds_, false, step_);
    double largest = 0;
    for (const int index : actuators_) {
        solution_[index] += step_[index];
        largest = std::max(largest, std::abs(step_[index]) / mechanism_.actuators[index].unit);
    }
    return largest > converged_rad;
}

bool Escape::is_worth_moving(const JointState& state, const Miss& miss) const {
    if (solution_miss_.position > missed_m / 2 || solution_miss_.cost() > miss.cost() / 3) {
        return false;
    }
    // For the orientation alone, it moves only to a clearly better posture. A wrist that is turned a little past its
    // limit should wait there, and not spin round the other way.
    constexpr double clearly_rad2 = 3;
    const auto off_posture = [&](std::span<const double> values) {
        double sum = 0;
        for (const int index : actuators_) {
            sum += std::pow(mechanism_.to_posture(index, values[index]) / mechanism_.actuators[index].unit, 2);
        }
        return sum;
    };
    return miss.position > missed_m || off_posture(solution_) < off_posture(state.values) - clearly_rad2;
}

void Escape::route(const JointState& state) {
    if (iterations_++ == 0) {
        planner_.start(state.values, solution_);
    }
    if (const RoutePlanner::Progress progress = planner_.grow(random_); progress != RoutePlanner::Progress::searching) {
        const bool found = progress == RoutePlanner::Progress::found;
        seeds_ += found ? 0 : seeds_a_failed_route;
        enter(found ? Phase::moving : Phase::searching);
    }
}

std::span<const double> Escape::stop_on_route(std::size_t index) const {
    return index < planner_.waypoint_count() ? planner_.waypoint(index) : solution_;
}

void Escape::move(const JointState& state, double dt) {
    constexpr double arrived_s = 0.02;
    constexpr double blocked_after_s = 0.3;
    constexpr double lost_m = 0.05; // The goals have gone where this solution cannot follow.
    refine(0);                      // They may still be moving.
    if (const std::size_t count = planner_.waypoint_count(); count > 0) {
        // Each step tries to cut a corner: first to the end, then half as far, and so on round again.
        const std::size_t cut = std::max<std::size_t>(count >> iterations_, 1);
        iterations_ = cut == 1 ? 0 : iterations_ + 1;
        const bool is_clear = planner_.clear_share(state.values, stop_on_route(cut)) == 1;
        if (is_clear || planner_.seconds_between(state.values, stop_on_route(0)) < arrived_s) {
            planner_.pass(is_clear ? cut : 1);
            enter(Phase::moving);
        }
    }
    const double seconds_left = planner_.seconds_between(state.values, stop_on_route(0));
    const bool is_turning = stopping_time(state) > blocked_after_s / 2; // It may still be moving away.
    stalled_s_ = is_turning || seconds_left < least_seconds_left_ - dt / 10 ? 0 : stalled_s_ + dt;
    least_seconds_left_ = is_turning ? seconds_left : std::min(least_seconds_left_, seconds_left);
    if ((planner_.waypoint_count() == 0 && seconds_left < arrived_s) || solution_miss_.position > lost_m) {
        cancel();
    } else if (stalled_s_ > blocked_after_s) {
        planner_.is_exact = true; // Sampling may have stepped over something thin.
        seeds_ += seeds_a_failed_route;
        enter(Phase::searching);
    }
}

void Escape::lead(const JointState& state, std::span<double> velocities) const {
    constexpr double braking_share = 0.8;
    const std::span<const double> to = stop_on_route(0);
    double gain = feedback_gain;
    for (const int index : actuators_) {
        const Actuator& actuator = mechanism_.actuators[index];
        if (const double distance = std::abs(to[index] - state.values[index]); distance > 0) {
            const double speed = approach_speed(distance, braking_share * actuator.acceleration, feedback_gain);
            gain = std::min(gain, std::min(speed, actuator.speed) / distance);
        }
    }
    for (const int index : actuators_) {
        velocities[index] = gain * (to[index] - state.values[index]);
    }
}

} // namespace marionette::ik
