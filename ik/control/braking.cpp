#include "ik/control/braking.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

/// The greatest velocity v after `dt` with which a joint still stops within `room`. It is the root of
/// (velocity + v) dt / 2 + v^2 / (2 a) = room, or zero if the joint must stop during this step.
double fastest_toward(double room, double velocity, double acceleration, double dt) {
    const double half = acceleration * dt / 2;
    return std::sqrt(half * half + 2 * acceleration * std::max(room - velocity * dt / 2, 0.0)) - half;
}

double time_to_stop(const JointState& state, int actuator) {
    return state.velocities[actuator] == 0 ? 0 : std::abs(state.velocities[actuator]) / state.braking[actuator];
}

double value_after_braking(const JointState& state, int actuator, double seconds) {
    const double moving = std::min(seconds, time_to_stop(state, actuator));
    return state.values[actuator] +
           (state.velocities[actuator] + velocity_after_braking(state, actuator, moving)) * moving / 2;
}

} // namespace

double approach_speed(double distance, double deceleration, double gain) {
    // Linear near the end, and a parabola beyond the point where the line would need more than that deceleration.
    const double linear_within = deceleration / (gain * gain);
    return distance <= linear_within ? gain * distance : std::sqrt(deceleration * (2 * distance - linear_within));
}

Range reachable_velocities(const Actuator& actuator, double value, double velocity, double dt) {
    const double change = actuator.acceleration * dt;
    const Range accelerated{velocity - change, velocity + change};
    const double up = fastest_toward(actuator.range.max - value, velocity, actuator.acceleration, dt);
    const double down = fastest_toward(value - actuator.range.min, -velocity, actuator.acceleration, dt);
    return {accelerated.clamp(-std::min(down, actuator.speed)), accelerated.clamp(std::min(up, actuator.speed))};
}

void advance(const Mechanism& mechanism, const JointState& from, double dt, JointState& to) {
    // A group's actuators are not always next to each other, so each finds its group's time for itself.
    for (int index = 0; index < mechanism.size(); ++index) {
        const Actuator& actuator = mechanism.actuators[index];
        const double speed = std::abs(to.velocities[index]);
        to.values[index] =
            actuator.range.clamp(from.values[index] + (from.velocities[index] + to.velocities[index]) * dt / 2);
        double duration = speed / actuator.acceleration;
        for (int other = 0; other < mechanism.arm_actuators && speed > 0; ++other) {
            if (mechanism.actuators[other].group == actuator.group) {
                duration = std::max(duration, std::abs(to.velocities[other]) / mechanism.actuators[other].acceleration);
            }
        }
        const double room =
            std::abs((to.velocities[index] > 0 ? actuator.range.max : actuator.range.min) - to.values[index]);
        to.braking[index] =
            speed == 0 ? actuator.acceleration
                       : std::min(std::max(speed / duration, speed * speed / (2 * room)), actuator.acceleration);
    }
}

double velocity_after_braking(const JointState& state, int actuator, double seconds) {
    const double velocity = state.velocities[actuator];
    return std::copysign(std::max(std::abs(velocity) - state.braking[actuator] * seconds, 0.0), velocity);
}

void brake(const Mechanism& mechanism, JointState& state, double dt) {
    for (int index = 0; index < mechanism.size(); ++index) {
        state.values[index] = mechanism.actuators[index].range.clamp(value_after_braking(state, index, dt));
        state.velocities[index] = velocity_after_braking(state, index, dt);
    }
}

double stopping_time(const JointState& state) {
    double longest = 0;
    for (int index = 0; index < std::ssize(state.values); ++index) {
        longest = std::max(longest, time_to_stop(state, index));
    }
    return longest;
}

// Progress is the share of its way that the last joint to stop has gone. No joint slows less quickly than that one.
void BrakingPath::values_at(double progress, std::span<double> values) const {
    const double seconds = duration_ * (1 - std::sqrt(1 - progress));
    for (int index = 0; index < std::ssize(values); ++index) {
        values[index] = value_after_braking(state_, index, seconds);
    }
}

double BrakingPath::travel(int actuator) const {
    return std::abs(state_.velocities[actuator]) * duration_ / 2;
}

} // namespace marionette::ik
