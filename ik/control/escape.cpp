#include "ik/control/escape.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

constexpr double missed_m = 0.003;
constexpr double missed_rad = 0.1;
constexpr double metres_a_radian = 0.04;
constexpr double search_after_s = 0.15;
constexpr int max_seeds = 12;
constexpr int iterations_a_seed = 48;
constexpr int iterations_a_step = 6;
constexpr int max_routes = 60;

class StraightPath final : public Path {
public:
    StraightPath(std::span<const double> from, std::span<const double> to) : from_(from), to_(to) {}

    void values_at(double progress, std::span<double> values) const override {
        std::ranges::transform(from_, to_, values.begin(),
                               [&](double a, double b) { return glm::mix(a, b, progress); });
    }
    [[nodiscard]] double travel(int actuator) const override { return std::abs(to_[actuator] - from_[actuator]); }

private:
    std::span<const double> from_;
    std::span<const double> to_;
};

} // namespace

double Escape::Miss::cost() const {
    return position + metres_a_radian * angle;
}

Escape::Escape(const Mechanism& mechanism, CollisionAvoidance& avoidance, DifferentialIk& ik, int group)
    : mechanism_(mechanism), avoidance_(avoidance), ik_(ik), group_(group), home_(mechanism.size()),
      goals_(mechanism.tools.size()), solution_(home_), via_(home_), step_(home_), bounds_(home_.size()) {
    for (int index = 0; index < mechanism.arm_actuators; ++index) {
        if (mechanism.actuators[index].group == group) {
            actuators_.push_back(index);
        }
    }
}

void Escape::set_home(std::span<const double> values) {
    std::ranges::copy(values, home_.begin());
    random_.seed();
    cancel();
}

void Escape::cancel() {
    enter(Phase::watching);
    seeds_ = 0;
}

void Escape::enter(Phase phase) {
    phase_ = phase;
    stalled_s_ = 0;
    iterations_ = 0;
    least_seconds_left_ = HUGE_VAL;
}

void Escape::step(const JointState& state, std::span<const std::optional<ToolGoal>> goals,
                  std::span<const ToolStatus> tools, double dt) {
    Miss miss;
    for (std::size_t tool = 0; tool < goals.size(); ++tool) {
        goals_[tool] = mechanism_.tools[tool].group == group_ ? goals[tool] : std::nullopt;
        if (goals_[tool]) {
            miss = {std::max(miss.position, tools[tool].position_error), std::max(miss.angle, tools[tool].angle_error)};
        }
    }
    // The other groups are obstacles, wherever they now are.
    for (int index = 0; index < mechanism_.size(); ++index) {
        if (mechanism_.actuators[index].group != group_) {
            solution_[index] = via_[index] = state.values[index];
        }
    }
    if (phase_ == Phase::moving) {
        move(state, dt);
    } else if (!has_stalled(state, miss, dt)) {
        cancel();
    } else if (phase_ == Phase::routing) {
        route(state);
    } else if (phase_ == Phase::searching) {
        search(state, miss);
    } else if (stalled_s_ > search_after_s) {
        enter(Phase::searching);
    }
}

bool Escape::has_stalled(const JointState& state, const Miss& miss, double dt) {
    constexpr double memory_s = 0.1;
    constexpr double closing_within_s = 1;
    constexpr double slow_hand = 0.15; // Metres a second. A faster goal may soon lead the arm out by itself.
    recent_cost_ = glm::mix(miss.cost(), recent_cost_, std::exp(-dt / memory_s));
    const bool closes = (recent_cost_ - miss.cost()) / memory_s > miss.cost() / closing_within_s;
    const bool is_at_full_speed = std::ranges::any_of(actuators_, [&](int index) {
        return std::abs(state.velocities[index]) > 0.8 * mechanism_.actuators[index].speed;
    });
    const bool goal_is_fast = std::ranges::any_of(goals_, [](const std::optional<ToolGoal>& goal) {
        return goal && Miss{glm::length(goal->velocity.linear), glm::length(goal->velocity.angular)}.cost() > slow_hand;
    });
    // Once the search has begun, creeping toward the goal does not stop it.
    const bool stalled = (miss.position > missed_m || miss.angle > missed_rad) && !goal_is_fast &&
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
            routes_ = 0;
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
            glm::mix(mechanism_.actuators[index].posture, mechanism_.sample(index, random_fraction()), spread);
        const double value = seed == 0 ? home_[index] : seed == 1 ? mechanism_.actuators[index].posture : scattered;
        const bool endless =
            std::isinf(mechanism_.actuators[index].range.width()) && mechanism_.actuators[index].unit == 1;
        solution_[index] =
            endless ? state.values[index] + std::remainder(value - state.values[index], full_turn) : value;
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
    const auto off_posture = [&](std::span<const double> values) {
        double sum = 0;
        for (const int index : actuators_) {
            sum += std::pow(mechanism_.to_posture(index, values[index]) / mechanism_.actuators[index].unit, 2);
        }
        return sum;
    };
    return miss.position > missed_m || off_posture(solution_) < off_posture(state.values) / 2;
}

/// Tries the straight line in joint space, and then one via point in each step.
void Escape::route(const JointState& state) {
    has_via_ = routes_++ > 0;
    if (has_via_) {
        choose_via(state);
    }
    if (has_via_ ? !avoidance_.find_collision(via_) && is_clear(state.values, via_) && is_clear(via_, solution_)
                 : is_clear(state.values, solution_)) {
        enter(Phase::moving);
    } else if (routes_ > max_routes) {
        enter(Phase::searching);
    }
}

/// Each joint goes early, late or halfway, and is pushed aside by more with each try. So short routes come first.
void Escape::choose_via(const JointState& state) {
    const double spread = std::min(0.1 + 0.025 * routes_, 0.8);
    for (const int index : actuators_) {
        const double between = glm::mix(state.values[index], solution_[index], random_fraction());
        via_[index] = glm::mix(between, mechanism_.sample(index, random_fraction()), spread * random_fraction());
    }
}

bool Escape::is_clear(std::span<const double> from, std::span<const double> to) {
    constexpr int max_poses = 400;
    return !avoidance_.find_obstacle(StraightPath(from, to), max_poses);
}

void Escape::move(const JointState& state, double dt) {
    constexpr double arrived_s = 0.02;
    constexpr double blocked_after_s = 0.3;
    refine(0); // The goals may still be moving.
    double seconds_left = seconds_between(state.values, has_via_ ? via_ : solution_);
    constexpr int steps_between_checks = 8;
    if (has_via_ && (seconds_left < arrived_s ||
                     (++iterations_ % steps_between_checks == 0 && is_clear(state.values, solution_)))) {
        has_via_ = false;
        least_seconds_left_ = HUGE_VAL;
        seconds_left = seconds_between(state.values, solution_);
    }
    stalled_s_ = seconds_left < least_seconds_left_ - dt / 10 ? 0 : stalled_s_ + dt;
    least_seconds_left_ = std::min(least_seconds_left_, seconds_left);
    constexpr double lost_m = 0.05; // The goals have gone where this solution cannot follow.
    if (seconds_left < arrived_s || solution_miss_.position > lost_m) {
        cancel();
    } else if (stalled_s_ > blocked_after_s) {
        enter(Phase::routing);
    }
}

void Escape::lead(const JointState& state, std::span<double> velocities) const {
    constexpr double braking_share = 0.8;
    const std::span<const double> to = has_via_ ? via_ : solution_;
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

double Escape::seconds_between(std::span<const double> from, std::span<const double> to) const {
    constexpr double usual_speed = 3; // So that a very fast joint still has to come close.
    double longest = 0;
    for (const int index : actuators_) {
        const Actuator& actuator = mechanism_.actuators[index];
        longest = std::max(longest,
                           std::abs(to[index] - from[index]) / std::min(actuator.speed, usual_speed * actuator.unit));
    }
    return longest;
}

double Escape::random_fraction() {
    // Standard distributions differ between libraries, whereas the engine's raw output does not.
    return static_cast<double>(random_()) / std::minstd_rand::max();
}

} // namespace marionette::ik
