// A step has three stages. Differential IK finds the velocities that the tasks want. Those are moved to the nearest
// that the acceleration limits allow. They are then taken only if the robot could still brake clear of everything; if
// not, it follows the stop that was proved clear in the step before.
#include "ik/control/diagnosis.hpp"
#include "ik/control/escape.hpp"
#include "ik/control/target_filter.hpp"
#include "ik/control/validation.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>

namespace marionette {
using namespace ik;
namespace {

constexpr double longest_step_s = 0.25;
constexpr double longest_substep_s = 1.0 / 50;
constexpr double damper_horizon_s = 0.07; // Beyond the time that the robot needs to stop.
constexpr double limit_braking_share = 0.7;
constexpr double posture_gain = 1.5;  // Each second.
constexpr double posture_speed = 0.6; // Radians a second.
constexpr double posture_fade_s =
    0.4; // The drift ends this long after the target stops, so a still hand means a still robot.
constexpr int max_braking_poses = 40;

bool is_finite(const Rigid& pose) {
    constexpr double farthest_m = 1e9;
    return glm::length(pose.position) < farthest_m && std::isnormal(glm::dot(pose.orientation, pose.orientation));
}

std::vector<double> clamped(const Skeleton& skeleton, std::span<const double> values) {
    validate_values(values, skeleton.joints().size());
    std::vector<double> within(values.size());
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        within[joint] = value_count(skeleton[joint].kind) == 1 ? skeleton[joint].limits[0].clamp(values[joint]) : 0;
    }
    return within;
}

} // namespace

class Controller::Implementation {
public:
    Implementation(const Skeleton& skeleton, const ControlTasks& tasks, const ControlLimits& limits,
                   std::span<const double> start)
        : values(clamped(skeleton, start)), velocities(values.size()), tools(tasks.tools.size()),
          mechanism_(skeleton, tasks, limits, values), avoidance_(skeleton, mechanism_, limits.collisions),
          ik_(mechanism_, avoidance_), diagnosis_(mechanism_, avoidance_, ik_), state_(mechanism_.size()),
          next_(state_), arms_(tools.size()), goals_(tools.size()), groups_(mechanism_.group_count),
          wanted_(mechanism_.size()), bounds_(wanted_.size()), is_driven_(wanted_.size()) {
        contacts.reserve(avoidance_.most_dampers());
        escapes_.reserve(tools.size());
        for (int group = 0; group < mechanism_.group_count - std::ssize(tasks.joints); ++group) {
            escapes_.emplace_back(mechanism_, avoidance_, ik_, group);
        }
        for (int joint = 0; joint < skeleton.size(); ++joint) {
            if (const std::optional<Mimic>& mimic = skeleton[joint].mimic) {
                mimics_.emplace_back(joint, *mimic);
            }
        }
        reset(values);
    }

    void reset(std::span<const double> to) {
        gather(to, state_.values);
        std::ranges::fill(state_.velocities, 0);
        std::ranges::fill(arms_, Arm{});
        std::ranges::fill(groups_, Group{});
        std::ranges::fill(tools, ToolStatus{});
        for (Escape& escape : escapes_) {
            escape.set_home(state_.values);
        }
        avoidance_.find_dampers(state_.values, state_.velocities, damper_horizon_s);
        avoidance_.remember_distances();
        contacts.clear();
        publish();
    }

    void step(const ControlTargets& targets, double dt) {
        const std::size_t joint_tasks = mechanism_.size() - mechanism_.arm_actuators;
        if (targets.tools.size() != tools.size() || (!targets.joints.empty() && targets.joints.size() != joint_tasks)) {
            throw std::invalid_argument("there must be one target for each task");
        }
        if (!(dt >= 0) || std::isinf(dt)) {
            throw std::invalid_argument("the time step must be finite, and not negative");
        }
        constexpr double shortest_step_s = 1e-9;
        if (dt < shortest_step_s) {
            return;
        }
        dt = std::min(dt, longest_step_s);
        filter_targets(targets.tools, dt);
        const int substeps = static_cast<int>(std::ceil(dt / longest_substep_s));
        for (int left = substeps; left > 0; --left) {
            substep(targets.joints, dt / substeps, dt * left / substeps, /*is_last=*/left == 1);
        }
    }

    std::optional<LinkContact> find_collision(std::span<const double> at) {
        gather(at, wanted_);
        return avoidance_.find_collision(wanted_);
    }

    std::vector<double> values;
    std::vector<double> velocities;
    std::vector<ToolStatus> tools;
    std::vector<LinkContact> contacts;

private:
    struct Arm {
        TargetFilter filter;
        bool is_steered = false;
        std::optional<Rigid> parked_at;
    };

    struct Group {
        bool is_steered = false;
        double drift = 0; ///< From 0 to 1: how much it drifts toward the posture.
    };

    void gather(std::span<const double> by_joint, std::span<double> by_actuator) const {
        validate_values(by_joint, values.size());
        std::ranges::transform(mechanism_.actuators, by_actuator.begin(),
                               [&](const Actuator& one) { return one.range.clamp(by_joint[one.joint]); });
    }

    void filter_targets(std::span<const std::optional<Rigid>> targets, double dt) {
        for (Group& group : groups_) {
            group = {false, std::max(group.drift - dt / posture_fade_s, 0.0)};
        }
        for (std::size_t tool = 0; tool < arms_.size(); ++tool) {
            Arm& arm = arms_[tool];
            const std::optional<Rigid>& target = targets[tool];
            const bool was_steered = std::exchange(arm.is_steered, target && is_finite(*target));
            if (target && arm.is_steered) {
                constexpr double jitter_m = 0.005;
                if (!was_steered && glm::distance(target->position, tools[tool].pose.position) < jitter_m) {
                    // Or the first pose's own jitter would be taken for a step.
                    arm.filter.step({tools[tool].pose.position, glm::normalize(target->orientation)}, dt);
                }
                arm.filter.step({target->position, glm::normalize(target->orientation)}, dt);
                arm.parked_at.reset();
                Group& group = groups_[mechanism_.tools[tool].group];
                // It fades in as it fades out, at twice the rate to make up for the decay above.
                group = {true, std::min(group.drift + 2 * arm.filter.motion() * dt / posture_fade_s, 1.0)};
            } else {
                arm.filter.reset();
            }
        }
    }

    /// `seconds_left` is from the start of this substep to the moment that the targets are for.
    void substep(std::span<const std::optional<double>> joint_targets, double dt, double seconds_left, bool is_last) {
        set_goals(seconds_left);
        run_escapes(dt);
        avoidance_.find_dampers(state_.values, state_.velocities, damper_horizon_s + stopping_time(state_));
        avoidance_.remember_distances();
        ik_.linearise(goals_);
        choose_velocities(joint_targets);
        report_tools();
        if (is_last) {
            diagnosis_.find_contacts(contacts);
        }
        if (std::ranges::count(is_driven_, true) > 0) {
            limit_accelerations(dt);
            move_if_clear(dt);
        } else {
            stop(dt);
        }
        publish();
    }

    void set_goals(double seconds_left) {
        is_driven_.assign(is_driven_.size(), false);
        for (std::size_t tool = 0; tool < arms_.size(); ++tool) {
            Arm& arm = arms_[tool];
            const Tool& chain = mechanism_.tools[tool];
            const auto is_still = [&](int index) {
                return mechanism_.actuators[index].tool_count > 1 || state_.velocities[index] == 0;
            };
            if (arm.is_steered || !groups_[chain.group].is_steered) {
                arm.parked_at.reset();
            } else if (!arm.parked_at && std::ranges::all_of(chain.actuators, is_still)) {
                arm.parked_at = tools[tool].pose;
            }
            const TargetFilter& filter = arm.filter;
            goals_[tool] = arm.is_steered
                               ? ToolGoal{filter.pose(seconds_left), {filter.velocity(), filter.angular_velocity()}}
                           : arm.parked_at ? std::optional(ToolGoal{.pose = *arm.parked_at, .is_parked = true})
                                           : std::nullopt;
            for (const int index : chain.actuators) {
                is_driven_[index] = is_driven_[index] || goals_[tool];
            }
        }
    }

    void run_escapes(double dt) {
        for (std::size_t group = 0; group < escapes_.size(); ++group) {
            if (groups_[group].is_steered) {
                escapes_[group].step(state_, goals_, tools, dt);
            } else {
                escapes_[group].cancel();
            }
        }
    }

    /// Sets `wanted_`, within the limits on range, speed and clearance.
    void choose_velocities(std::span<const std::optional<double>> joint_targets) {
        for (int index = 0; index < mechanism_.size(); ++index) {
            const Actuator& actuator = mechanism_.actuators[index];
            const double value = state_.values[index];
            const auto speed_for = [&](double distance) {
                return std::min(approach_speed(distance, limit_braking_share * actuator.acceleration, feedback_gain),
                                actuator.speed);
            };
            if (index < mechanism_.arm_actuators) {
                const double most = posture_speed * actuator.unit;
                wanted_[index] = groups_[actuator.group].drift *
                                 std::clamp(posture_gain * mechanism_.to_posture(index, value), -most, most);
            } else {
                const std::optional<double> target =
                    joint_targets.empty() ? std::nullopt : joint_targets[index - mechanism_.arm_actuators];
                is_driven_[index] = target && std::isfinite(*target);
                const double error = is_driven_[index] ? actuator.range.clamp(target.value_or(0)) - value : 0;
                // The limit on range stops it exactly at an end, where an approach would only creep up to it.
                const bool is_to_an_end = error != 0 && !(actuator.range.min < target && target < actuator.range.max);
                const double speed = is_to_an_end ? actuator.speed : speed_for(std::abs(error));
                wanted_[index] = within_dampers(index, std::copysign(speed, error));
            }
            bounds_[index] = is_driven_[index]
                                 ? Range{-speed_for(value - actuator.range.min), speed_for(actuator.range.max - value)}
                                 : Range{0, 0};
        }
        for (std::size_t tool = 0; tool < tools.size(); ++tool) {
            if (!arms_[tool].is_steered) {
                hold_back_shared_joints(mechanism_.tools[tool]);
            }
            if (const Escape& escape = escapes_[mechanism_.tools[tool].group];
                escape.is_moving() && arms_[tool].is_steered) {
                escape.lead(state_, wanted_);
                ik_.free(tool);
            }
        }
        ik_.solve(bounds_, true, wanted_);
    }

    /// A waist that carries an arm which nobody steers leaves its posture only while the other arm's target moves. Else
    /// it would creep on for seconds, and the idle arm with it, to gain a little reach.
    void hold_back_shared_joints(const Tool& idle) {
        for (const int index : idle.actuators) {
            if (const Actuator& actuator = mechanism_.actuators[index]; actuator.tool_count > 1) {
                const double away = groups_[actuator.group].drift * actuator.speed;
                const double back = feedback_gain / 4 * mechanism_.to_posture(index, state_.values[index]);
                bounds_[index] = {bounds_[index].clamp(std::min(back, -away)),
                                  bounds_[index].clamp(std::max(back, away))};
            }
        }
    }

    /// A finger that meets something waits there, and does not push its arm away.
    [[nodiscard]] double within_dampers(int actuator, double velocity) const {
        for (std::size_t damper = 0; damper < avoidance_.dampers().size(); ++damper) {
            const double rate = avoidance_.gradient(damper)[actuator] * velocity;
            const double least = std::min(avoidance_.dampers()[damper].least_rate, 0.0);
            velocity *= rate < least ? least / rate : 1;
        }
        return velocity;
    }

    void limit_accelerations(double dt) {
        bool is_within = true;
        for (int index = 0; index < mechanism_.size(); ++index) {
            Range& bounds = bounds_[index] =
                reachable_velocities(mechanism_.actuators[index], state_.values[index], state_.velocities[index], dt);
            if (!is_driven_[index]) {
                bounds = {bounds.clamp(0), bounds.clamp(0)};
            }
            if (index >= mechanism_.arm_actuators || !is_driven_[index]) {
                wanted_[index] = bounds.clamp(wanted_[index]);
            }
            is_within &= bounds.contains(wanted_[index]);
        }
        if (!is_within) {
            ik_.project(bounds_, wanted_);
        }
    }

    /// Every joint brakes at its limit, if that is clear. The path does not depend on the time steps.
    void stop(double dt) {
        next_ = state_;
        std::ranges::transform(mechanism_.actuators, next_.braking.begin(), &Actuator::acceleration);
        if (next_.braking != state_.braking && !avoidance_.find_obstacle(BrakingPath(next_), max_braking_poses)) {
            std::swap(state_, next_);
        }
        brake(mechanism_, state_, dt);
    }

    /// If the stop would not be clear, the arms that are in the way give up half of their change, and then all of it.
    void move_if_clear(double dt) {
        next_.velocities = wanted_;
        for (const double given_up : {0.5, 1.0, 1.0}) {
            advance(mechanism_, state_, dt, next_);
            const std::optional<Obstacle> obstacle = avoidance_.find_obstacle(BrakingPath(next_), max_braking_poses);
            if (!obstacle) {
                std::swap(state_, next_);
                return;
            }
            const CollisionPair& pair = avoidance_.model.pairs[obstacle->pair];
            bool has_changed = false;
            for (int index = 0; index < mechanism_.size(); ++index) {
                if (moves(index, avoidance_.model.links[pair.link].body) ||
                    moves(index, avoidance_.model.body_of_other(pair))) {
                    const double braked = glm::mix(wanted_[index], velocity_after_braking(state_, index, dt), given_up);
                    has_changed |= std::exchange(next_.velocities[index], braked) != braked;
                }
            }
            if (!has_changed) {
                break;
            }
        }
        brake(mechanism_, state_, dt);
    }

    /// Whether the actuator's group has a joint above the body.
    [[nodiscard]] bool moves(int actuator, int body) const {
        const int group = mechanism_.actuators[actuator].group;
        while (body != 0 && mechanism_.actuators[mechanism_.bodies[body].actuator].group != group) {
            body = mechanism_.bodies[body].parent;
        }
        return body != 0;
    }

    /// Every substep needs it, as the escapes go by it.
    void report_tools() {
        for (std::size_t tool = 0; tool < tools.size(); ++tool) {
            ToolStatus& status = tools[tool];
            status = {.pose = status.pose};
            if (!arms_[tool].is_steered) {
                continue;
            }
            status.position_error = glm::length(ik_.error(tool).position);
            status.angle_error = glm::length(ik_.error(tool).rotation);
            if (escapes_[mechanism_.tools[tool].group].is_moving()) {
                status.hindrance = Hindrance::unwinding;
            } else {
                diagnosis_.find_hindrance(tool, state_, wanted_, status);
            }
        }
    }

    void publish() {
        for (int index = 0; index < mechanism_.size(); ++index) {
            values[mechanism_.actuators[index].joint] = state_.values[index];
            velocities[mechanism_.actuators[index].joint] = state_.velocities[index];
        }
        for (const auto& [joint, mimic] : mimics_) {
            values[joint] = mimic.follow(values[mimic.source]);
            velocities[joint] = mimic.multiplier * velocities[mimic.source];
        }
        mechanism_.place(state_.values, avoidance_.model.frames);
        for (std::size_t tool = 0; tool < tools.size(); ++tool) {
            const Mount& mount = mechanism_.tools[tool].mount;
            tools[tool].pose = avoidance_.model.frames[mount.body] * mount.pose;
        }
    }

    Mechanism mechanism_;
    CollisionAvoidance avoidance_;
    DifferentialIk ik_;
    Diagnosis diagnosis_;
    JointState state_;
    JointState next_;
    std::vector<Arm> arms_;
    std::vector<std::optional<ToolGoal>> goals_;
    std::vector<Group> groups_;
    std::vector<Escape> escapes_; ///< For each group of arms.
    std::vector<std::pair<int, Mimic>> mimics_;
    // These three are by actuator.
    std::vector<double> wanted_;
    std::vector<Range> bounds_;
    std::vector<bool> is_driven_;
};

Controller::Controller(const Skeleton& skeleton, const ControlTasks& tasks, const ControlLimits& limits,
                       std::span<const double> start) {
    validate(skeleton, tasks, limits);
    implementation_ = std::make_unique<Implementation>(skeleton, tasks, limits, start);
}

Controller::Controller(Controller&&) noexcept = default;
Controller& Controller::operator=(Controller&&) noexcept = default;
Controller::~Controller() = default;

void Controller::step(const ControlTargets& targets, double dt) {
    implementation_->step(targets, dt);
}

void Controller::reset(std::span<const double> values) {
    implementation_->reset(values);
}

std::span<const double> Controller::values() const {
    return implementation_->values;
}

std::span<const double> Controller::velocities() const {
    return implementation_->velocities;
}

std::span<const ToolStatus> Controller::tools() const {
    return implementation_->tools;
}

std::span<const LinkContact> Controller::contacts() const {
    return implementation_->contacts;
}

std::optional<LinkContact> Controller::find_collision(std::span<const double> values) {
    return implementation_->find_collision(values);
}

std::string_view name_of(Hindrance hindrance) {
    constexpr std::array<std::string_view, 7> names{"none",      "speed", "reach",    "joint_limit",
                                                    "collision", "plane", "unwinding"};
    return names[static_cast<std::size_t>(hindrance)];
}

void set_pose(const Skeleton& skeleton, std::span<const double> values, std::span<Transform> pose) {
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        const double value = joint.mimic ? joint.mimic->follow(values[joint.mimic->source]) : values[index];
        pose[index] = local_transform(joint, value_count(joint.kind) == 1 ? JointValues{value} : joint.rest);
    }
}

} // namespace marionette
