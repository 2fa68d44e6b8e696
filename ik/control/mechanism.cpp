#include "ik/control/mechanism.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

constexpr double within_limit = 0.999; // So that rounding in a reader's differences never shows a limit as passed.
constexpr int none = -1;

int source_of(const Skeleton& skeleton, int joint) {
    return skeleton[joint].mimic.value_or(Mimic{joint}).source;
}

/// The independent joints that move an effector, root first.
std::vector<int> joints_above(const Skeleton& skeleton, int effector, std::span<const int> joint_tasks) {
    std::vector<int> joints;
    for (int joint = effector; joint != no_joint; joint = skeleton[joint].parent) {
        const int source = source_of(skeleton, joint);
        if (value_count(skeleton[source].kind) == 1 && skeleton[source].limits[0].width() > 0 &&
            std::ranges::count(joint_tasks, source) + std::ranges::count(joints, source) == 0) {
            joints.push_back(source);
        }
    }
    std::ranges::reverse(joints);
    return joints;
}

double length_of(const Skeleton& skeleton, int effector, int first_joint) {
    constexpr double shortest_m = 0.05;
    constexpr double longest_stroke_m = 1;
    double length = 0;
    for (int joint = effector; joint != no_joint && joint >= first_joint; joint = skeleton[joint].parent) {
        length += joint == first_joint ? 0 : glm::length(skeleton[joint].origin.position);
        if (skeleton[joint].kind == JointKind::slider) {
            length += std::min(skeleton[joint].limits[0].width(), longest_stroke_m) / 2;
        }
    }
    return std::max(length, shortest_m);
}

void limit_by(const Skeleton& skeleton, int index, const ControlLimits& limits, Actuator& actuator) {
    const Joint& joint = skeleton[index];
    const double ratio = joint.mimic ? std::abs(joint.mimic->multiplier) : 1;
    const double usual = joint.kind == JointKind::slider ? limits.default_slider_speed : limits.default_hinge_speed;
    const double speed = joint.max_speed.value_or(joint.mimic ? HUGE_VAL : usual);
    const double acceleration = limits.accelerations.empty() ? limits.acceleration : limits.accelerations[index];
    actuator.speed = std::min(actuator.speed, within_limit * speed / ratio);
    actuator.acceleration = std::min(actuator.acceleration, within_limit * acceleration / ratio);
}

} // namespace

Mechanism::Mechanism(const Skeleton& skeleton, const ControlTasks& tasks, const ControlLimits& limits,
                     std::span<const double> start)
    : bodies(1), mounts(skeleton.size()) {
    std::vector<int> actuator_of(skeleton.size(), none);
    const auto add_actuator = [&](int joint, double length, int group) {
        const bool slides = skeleton[joint].kind == JointKind::slider;
        const Range& range = skeleton[joint].limits[0];
        actuator_of[joint] = size();
        actuators.push_back({joint, range, HUGE_VAL, HUGE_VAL,
                             range.clamp(tasks.posture.empty() ? start[joint] : tasks.posture[joint]),
                             slides ? length : 1, group, 0, slides});
    };
    for (const ToolTask& task : tasks.tools) {
        const std::vector<int> joints = joints_above(skeleton, task.effector, tasks.joints);
        Tool& tool = tools.emplace_back(Tool{.oriented = task.oriented, .group = group_count});
        tool.length = length_of(skeleton, task.effector, joints.empty() ? task.effector : joints.front());
        const auto shared = std::ranges::find_if(joints, [&](int joint) { return actuator_of[joint] != none; });
        tool.group = shared == joints.end() ? group_count++ : actuators[actuator_of[*shared]].group;
        for (const int joint : joints) {
            if (actuator_of[joint] == none) {
                add_actuator(joint, tool.length, tool.group);
            }
            tool.actuators.push_back(actuator_of[joint]);
            ++actuators[actuator_of[joint]].tool_count;
        }
    }
    arm_actuators = size();
    for (const int joint : tasks.joints) {
        add_actuator(joint, 1, group_count++);
    }

    Pose pose(skeleton.size());
    set_pose(skeleton, start, pose);
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        const Mount above = joint.parent == no_joint ? Mount{} : mounts[joint.parent];
        const int actuator = actuator_of[source_of(skeleton, index)];
        if (actuator == none) {
            mounts[index] = {above.body, above.pose * pose[index].rigid()};
            continue;
        }
        limit_by(skeleton, index, limits, actuators[actuator]);
        mounts[index].body = static_cast<int>(bodies.size());
        bodies.push_back({above.body, bodies[above.body].depth + 1, actuator, joint.mimic.value_or(Mimic{}),
                          joint.kind == JointKind::slider, above.pose * joint.origin.rigid(), joint.axis});
    }
    for (std::size_t tool = 0; tool < tools.size(); ++tool) {
        tools[tool].mount = mounts[tasks.tools[tool].effector];
    }
}

void Mechanism::place(std::span<const double> values, std::span<Rigid> frames) const {
    for (std::size_t index = 1; index < bodies.size(); ++index) {
        const MovingBody& body = bodies[index];
        frames[index] = frames[body.parent] * body.frame_at(body.coupling.follow(values[body.actuator]));
    }
}

int Mechanism::common_ancestor(int a, int b) const {
    while (a != b) {
        int& deeper = a > b ? a : b;
        deeper = bodies[deeper].parent;
    }
    return a;
}

double Mechanism::to_posture(int actuator, double value) const {
    const Actuator& one = actuators[actuator];
    const bool endless = std::isinf(one.range.width()) && !one.slides;
    return endless ? std::remainder(one.posture - value, full_turn) : one.posture - value;
}

double Mechanism::sample(int actuator, double fraction) const {
    const Actuator& one = actuators[actuator];
    const double width = std::min(one.range.width(), full_turn * one.unit);
    const double lowest = std::max(one.range.min, std::min(one.posture - width / 2, one.range.max - width));
    return one.range.clamp(lowest + fraction * width);
}

} // namespace marionette::ik
