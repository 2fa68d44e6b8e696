#pragma once

#include "ik/control/collision_avoidance.hpp"

namespace marionette::ik {

/// The actuators' values and velocities, and a way to stop from there: each slows at its own constant rate.
struct JointState {
    explicit JointState(int size) : values(size), velocities(size), braking(size) {}

    std::vector<double> values;
    std::vector<double> velocities;
    std::vector<double> braking; ///< Decelerations, within the limits.
};

/// The speed from which a joint can stop within `distance`, and that closes it no faster than `gain` a second.
[[nodiscard]] double approach_speed(double distance, double deceleration, double gain);

/// The velocities that an actuator can have after `dt`, and still stop within its range.
[[nodiscard]] Range reachable_velocities(const Actuator& actuator, double value, double velocity, double dt);

/// Moves on by `dt`, at a constant acceleration, to those velocities that `to` has. It then plans the stop: the joints
/// of a group stop together, so that a tool keeps to its line, unless one must stop sooner for its range.
void advance(const Mechanism& mechanism, const JointState& from, double dt, JointState& to);

/// An actuator's velocity after following the planned stop for this long.
[[nodiscard]] double velocity_after_braking(const JointState& state, int actuator, double seconds);
/// Follows the planned stop.
void brake(const Mechanism& mechanism, JointState& state, double dt);

[[nodiscard]] double stopping_time(const JointState& state);

/// The planned stop of a state, which must outlive it.
class BrakingPath final : public Path {
public:
    explicit BrakingPath(const JointState& state) : state_(state), duration_(stopping_time(state)) {}

    void values_at(double progress, std::span<double> values) const override;
    [[nodiscard]] double travel(int actuator) const override;

private:
    const JointState& state_;
    double duration_;
};

} // namespace marionette::ik
