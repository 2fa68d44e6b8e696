#pragma once

#include <marionette/control.hpp>

#include <random>

namespace marionette::ik {

/// From 0 to 1. Standard distributions differ between libraries, whereas the engine's raw output does not.
[[nodiscard]] inline double random_fraction(std::minstd_rand& random) {
    return static_cast<double>(random()) / std::minstd_rand::max();
}

/// A joint that the controller moves: a column of the Jacobian.
struct Actuator {
    int joint = no_joint;
    Range range;
    double speed = 0;
    double acceleration = 0;
    double posture = 0;
    double unit = 1; ///< Its values for one radian's worth of motion: 1 for a hinge, the arm's length for a slider.
    int group = 0;   ///< Arms that share a joint are one group. A joint task is a group of its own.
    int tool_count = 0;
    bool slides = false;
};

/// The links that are fixed to one moving joint. Body 0 is all that never moves.
struct MovingBody {
    int parent = 0;
    int depth = 0;
    int actuator = 0;
    Mimic coupling; ///< Gives its joint's value from the actuator's.
    bool slides = false;
    Rigid origin; ///< In its parent's frame, at a value of zero.
    Vec3 axis{0};

    /// In its parent's frame, for a value of its own joint.
    [[nodiscard]] Rigid frame_at(double value) const {
        return slides ? Rigid{origin * (axis * value), origin.orientation}
                      : Rigid{origin.position, origin.orientation * glm::angleAxis(value, axis)};
    }
};

/// Where a joint of the skeleton is on its body.
struct Mount {
    int body = 0;
    Rigid pose;
};

struct Tool {
    Mount mount;
    bool oriented = true;
    std::vector<int> actuators;
    double length = 1; ///< Of its chain, stretched out.
    int group = 0;
};

/// The velocity of a point, and the turning, for a unit rate of one joint.
struct Twist {
    Vec3 linear{0};
    Vec3 angular{0};
};

/// The skeleton without its still joints. Actuators of tools come first, then those of joint tasks, in their order.
struct Mechanism {
    Mechanism(const Skeleton& skeleton, const ControlTasks& tasks, const ControlLimits& limits,
              std::span<const double> start);

    /// Forward kinematics: from a value for each actuator, a frame for each body.
    void place(std::span<const double> values, std::span<Rigid> frames) const;

    /// Calls `visit(actuator, twist)` for each joint that moves a point on `body`, up to but not including `top`.
    void for_each_twist(std::span<const Rigid> frames, int body, int top, const Vec3& point, const auto& visit) const {
        for (; body != top; body = bodies[body].parent) {
            const MovingBody& moving = bodies[body];
            const Vec3 axis = frames[body].orientation * moving.axis * moving.coupling.multiplier;
            visit(moving.actuator,
                  moving.slides ? Twist{axis, Vec3{0}} : Twist{glm::cross(axis, point - frames[body].position), axis});
        }
    }

    [[nodiscard]] int common_ancestor(int a, int b) const;
    [[nodiscard]] int size() const { return static_cast<int>(actuators.size()); }
    /// From `value` to the actuator's posture; the short way round, if it turns without end.
    [[nodiscard]] double to_posture(int actuator, double value) const;
    /// A value within the actuator's range, for a `fraction` from 0 to 1. An endless range counts as one turn.
    [[nodiscard]] double sample(int actuator, double fraction) const;

    std::vector<Actuator> actuators;
    int arm_actuators = 0; ///< How many of those move tools.
    int group_count = 0;
    std::vector<MovingBody> bodies;
    std::vector<Mount> mounts; ///< By joint.
    std::vector<Tool> tools;
};

} // namespace marionette::ik
