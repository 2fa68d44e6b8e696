#include "ik/control/target_filter.hpp"

#include "ik/skeleton/rotation.hpp"
#include "ik/skeleton/rotation_vector.hpp"

namespace marionette::ik {
namespace {

constexpr double radians_a_metre = 8;

// Rates of decay, each second.
constexpr double quick_rate = 50;
constexpr double slow_rate = 10;
constexpr double resting_rate = 4;
constexpr double moving_rate = 60;

// Metres a second. Below these, an estimate may be no more than a millimetre of jitter.
constexpr double quick_noise = 0.11;
constexpr double slow_noise = 0.016;

constexpr double fastest_hand = 4; // Anything faster is a jump.

void low_pass(std::array<Vec3, 2>& stages, const Vec3& input, double rate_times_dt) {
    const double share = 1 - std::exp(-rate_times_dt);
    stages[0] += share * (input - stages[0]);
    stages[1] += share * (stages[0] - stages[1]);
}

} // namespace

void TargetFilter::Channel::step(const Vec3& change, double dt, double unit) {
    const Vec3 raw_velocity = clamp_length(change / dt, fastest_hand * unit);
    low_pass(quick, raw_velocity, quick_rate * dt);
    low_pass(slow, raw_velocity, slow_rate * dt);
    const double above_noise = std::max(glm::length(quick[1]) / quick_noise, glm::length(slow[1]) / slow_noise) / unit;
    motion = glm::smoothstep(1.0, 2.0, above_noise);
    velocity = motion * quick[1];
    lag = (lag + change - velocity * dt) * std::exp(-glm::mix(resting_rate, moving_rate, motion) * dt);
}

void TargetFilter::step(const Rigid& pose, double dt) {
    const Rigid before = raw_.value_or(pose);
    position_.step(pose.position - before.position, dt, 1);
    orientation_.step(rotation_vector(pose.orientation * glm::conjugate(before.orientation)), dt, radians_a_metre);
    raw_ = pose;
}

double TargetFilter::motion() const {
    return std::min(std::max(glm::length(velocity()), glm::length(angular_velocity()) / radians_a_metre) / slow_noise,
                    1.0);
}

Rigid TargetFilter::pose(double seconds_before) const {
    const Rigid raw = raw_.value_or(Rigid{});
    return {raw.position - position_.lag - position_.velocity * seconds_before,
            rotation_by(-orientation_.lag - orientation_.velocity * seconds_before) * raw.orientation};
}

} // namespace marionette::ik
