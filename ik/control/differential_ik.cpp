#include "ik/control/differential_ik.hpp"

#include "ik/control/braking.hpp"
#include "ik/skeleton/rotation_vector.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

constexpr std::size_t joints_for_any_pose = 6;
constexpr double shared_joint_weight = 10; // A waist that carries two arms moves only when an arm needs it.
constexpr double parked_weight = 20;
constexpr double braking_share = 0.6; // Of the acceleration limit. The rest is for the target's own changes.
constexpr double damper_compliance = 1e-8;

// Damping, for lengths in arm lengths: a least, a part for the error, and a part for the target's speed. The last
// slows an arm that is led through a singular pose.
struct Damping {
    double least;
    double for_error;
    double for_speed;

    [[nodiscard]] double at(double error, double speed) const { return least + for_error * error + for_speed * speed; }
};
constexpr Damping position_damping{1e-4, 0.5, 0.001};
constexpr Damping rotation_damping{0.0015, 1.2, 0.004};

/// Projects angular velocities onto those that the joints can give while the tool's position stands still.
glm::dmat3 spare_rotations(const Tool& tool, std::span<const Twist> jacobian) {
    glm::dmat3 linear(1e-6 * tool.length * tool.length);
    glm::dmat3 mixed(0);
    glm::dmat3 angular(0);
    for (const int actuator : tool.actuators) {
        const Twist& column = jacobian[actuator];
        linear += glm::outerProduct(column.linear, column.linear);
        mixed += glm::outerProduct(column.angular, column.linear);
        angular += glm::outerProduct(column.angular, column.angular);
    }
    const glm::dmat3 spare = angular - mixed * glm::inverse(linear) * glm::transpose(mixed);
    const glm::dmat3 soft = spare * glm::inverse(spare + glm::dmat3(0.01));
    return soft * soft; // Squared, so that what rounding leaves of a missing direction is gone.
}

} // namespace

DifferentialIk::DifferentialIk(const Mechanism& mechanism, const CollisionAvoidance& avoidance)
    : mechanism_(mechanism), avoidance_(avoidance),
      tasks_(mechanism.tools.size(), Task{.jacobian = std::vector<Twist>(mechanism.size())}),
      program_(mechanism.arm_actuators, avoidance.most_dampers()), step_(mechanism.arm_actuators) {}

void DifferentialIk::linearise(std::span<const std::optional<ToolGoal>> goals) {
    for (std::size_t tool = 0; tool < tasks_.size(); ++tool) {
        tasks_[tool].active = goals[tool].has_value();
        tasks_[tool].error = {};
        if (const std::optional<ToolGoal>& goal = goals[tool]) {
            linearise(mechanism_.tools[tool], *goal, tasks_[tool]);
        }
    }
}

void DifferentialIk::linearise(const Tool& tool, const ToolGoal& goal, Task& task) const {
    const std::span<const Rigid> frames = avoidance_.model.frames;
    const Rigid pose = frames[tool.mount.body] * tool.mount.pose;
    std::ranges::fill(task.jacobian, Twist{});
    mechanism_.for_each_twist(frames, tool.mount.body, 0, pose.position, [&](int actuator, const Twist& twist) {
        task.jacobian[actuator].linear += twist.linear;
        task.jacobian[actuator].angular += twist.angular;
    });
    task.error = {goal.pose.position - pose.position,
                  rotation_vector(goal.pose.orientation * glm::conjugate(pose.orientation))};
    task.velocity = goal.velocity;
    if (!tool.oriented || tool.actuators.size() < joints_for_any_pose) {
        const glm::dmat3 spare = tool.oriented ? spare_rotations(tool, task.jacobian) : glm::dmat3(0);
        task.error.rotation = spare * task.error.rotation;
        task.velocity.angular = spare * task.velocity.angular;
        for (const int actuator : tool.actuators) {
            task.jacobian[actuator].angular = spare * task.jacobian[actuator].angular;
        }
    }
    slide_along_obstacles(tool, task);
    task.position_weight =
        (goal.is_parked ? parked_weight : 1) /
        (tool.length * tool.length *
         position_damping.at(glm::length(task.pull) / tool.length, glm::length(task.velocity.linear) / tool.length));
    // While the position lags, as when holding the orientation would take more speed than a joint has, that gives way.
    // It does not for a goal that is far off, which turning the tool would hardly bring nearer.
    constexpr double most_at = 0.015; // In arm lengths.
    const double lag = glm::length(task.pull) / tool.length / most_at;
    const double giving_way = 1.8 * lag * std::exp(-lag);
    task.rotation_weight =
        1 / (giving_way + rotation_damping.at(glm::length(task.error.rotation), glm::length(task.velocity.angular)));
}

/// A goal deep inside an obstacle would bring heavy damping and a low gain, and the tool would slide only slowly.
void DifferentialIk::slide_along_obstacles(const Tool& tool, Task& task) const {
    constexpr double deepest_m = 0.01;
    const CollisionModel& model = avoidance_.model;
    const auto is_on_tool = [&](int body) {
        return mechanism_.common_ancestor(body, tool.mount.body) == tool.mount.body;
    };
    task.pull = task.error.position;
    for (const Damper& damper : avoidance_.dampers()) {
        const CollisionPair& pair = model.pairs[damper.pair];
        const double side =
            (is_on_tool(model.links[pair.link].body) ? 1 : 0) - (is_on_tool(model.body_of_other(pair)) ? 1 : 0);
        const Vec3 away = side * damper.gap.normal;
        const double spare = std::max(damper.gap.distance - pair.clearance, 0.0);
        task.pull -= away * std::min(glm::dot(task.pull, away) + spare + deepest_m, 0.0);
    }
}

bool DifferentialIk::is_singular(std::size_t tool) const {
    constexpr double least_lever = 0.1; // In arm lengths.
    const Task& task = tasks_[tool];
    const Tool& chain = mechanism_.tools[tool];
    return std::ranges::all_of(chain.actuators, [&](int actuator) {
        return std::abs(glm::dot(task.jacobian[actuator].linear, task.error.position)) *
                   mechanism_.actuators[actuator].unit <
               least_lever * chain.length * glm::length(task.error.position);
    });
}

double DifferentialIk::weight_of(int actuator) const {
    const Actuator& one = mechanism_.actuators[actuator];
    return (one.tool_count > 1 ? shared_joint_weight : 1) / (one.unit * one.unit);
}

void DifferentialIk::start_program(std::span<const Range> bounds, std::span<const double> velocities) {
    program_.clear();
    for (int index = 0; index < mechanism_.arm_actuators; ++index) {
        program_.hessian(index, index) = weight_of(index);
        program_.gradient[index] = weight_of(index) * velocities[index];
        program_.bounds[index] = bounds[index];
    }
    for (std::size_t damper = 0; damper < avoidance_.dampers().size(); ++damper) {
        const std::span<const double> gradient = avoidance_.gradient(damper);
        double least = avoidance_.dampers()[damper].least_rate;
        for (int index = mechanism_.arm_actuators; index < mechanism_.size(); ++index) {
            least -= gradient[index] * velocities[index];
        }
        program_.add_row(gradient, least, damper_compliance);
    }
}

void DifferentialIk::add_to_hessian(std::size_t tool, double position_weight, double rotation_weight) {
    const std::vector<Twist>& jacobian = tasks_[tool].jacobian;
    for (const int row : mechanism_.tools[tool].actuators) {
        const Twist weighted{jacobian[row].linear * position_weight, jacobian[row].angular * rotation_weight};
        for (const int column : mechanism_.tools[tool].actuators) {
            if (column <= row) {
                program_.hessian(row, column) += glm::dot(weighted.linear, jacobian[column].linear) +
                                                 glm::dot(weighted.angular, jacobian[column].angular);
            }
        }
    }
}

void DifferentialIk::add_pull(std::size_t tool, const Twist& wanted, std::span<double> sum) const {
    const Task& task = tasks_[tool];
    for (const int actuator : mechanism_.tools[tool].actuators) {
        sum[actuator] += task.position_weight * glm::dot(task.jacobian[actuator].linear, wanted.linear) +
                         task.rotation_weight * glm::dot(task.jacobian[actuator].angular, wanted.angular);
    }
}

/// The greatest gain at which every joint could brake before the end of its share of the correction.
double DifferentialIk::gain_for(std::size_t tool, const Twist& error) {
    std::ranges::fill(step_, 0);
    add_pull(tool, error, step_);
    program_.solve_unconstrained(step_);
    double gain = feedback_gain;
    for (const int index : mechanism_.tools[tool].actuators) {
        const Actuator& actuator = mechanism_.actuators[index];
        if (const double distance = std::abs(step_[index]); distance > 0) {
            const double speed = approach_speed(distance, braking_share * actuator.acceleration, feedback_gain);
            gain = std::min(gain, std::min(speed, actuator.speed) / distance);
        }
    }
    return gain;
}

void DifferentialIk::solve(std::span<const Range> bounds, bool in_time, std::span<double> velocities) {
    start_program(bounds, velocities);
    for (std::size_t tool = 0; tool < tasks_.size(); ++tool) {
        if (tasks_[tool].active) {
            add_to_hessian(tool, tasks_[tool].position_weight, tasks_[tool].rotation_weight);
        }
    }
    program_.factor();
    for (std::size_t tool = 0; tool < tasks_.size(); ++tool) {
        if (const Task& task = tasks_[tool]; task.active) {
            Twist wanted{task.pull, task.error.rotation};
            if (in_time) {
                const double position_gain = gain_for(tool, {.linear = task.pull});
                // If the position's gain were the lower, the orientation could drag it off.
                const double rotation_gain = std::min(position_gain, gain_for(tool, {.angular = task.error.rotation}));
                wanted = {task.velocity.linear + position_gain * wanted.linear,
                          task.velocity.angular + rotation_gain * wanted.angular};
            }
            add_pull(tool, wanted, program_.gradient);
        }
    }
    program_.solve(velocities.first(step_.size()));
}

void DifferentialIk::project(std::span<const Range> bounds, std::span<double> velocities) {
    constexpr double position_weight = 300; // For a tool's motion in arm lengths, against 1 for a joint's.
    constexpr double rotation_weight = 1;
    start_program(bounds, velocities);
    for (std::size_t tool = 0; tool < tasks_.size(); ++tool) {
        if (Task& task = tasks_[tool]; task.active) {
            task.position_weight = position_weight / std::pow(mechanism_.tools[tool].length, 2);
            task.rotation_weight = rotation_weight;
            add_to_hessian(tool, task.position_weight, task.rotation_weight);
            Twist motion;
            for (const int actuator : mechanism_.tools[tool].actuators) {
                motion.linear += task.jacobian[actuator].linear * velocities[actuator];
                motion.angular += task.jacobian[actuator].angular * velocities[actuator];
            }
            add_pull(tool, motion, program_.gradient);
        }
    }
    program_.factor();
    program_.solve(velocities.first(step_.size()));
}

} // namespace marionette::ik
