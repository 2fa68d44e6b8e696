#pragma once

#include "app/game/history.hpp"
#include "ik/skeleton/rotation.hpp"

namespace marionette::game {

/// One tick's move toward a goal at `offset`, at the highest speed from which it can still stop there.
[[nodiscard]] inline Vec3 servo(const Vec3& offset, Vec3& velocity, double speed, double acceleration) {
    const double lag = acceleration * tick_s / 2;
    const double stoppable = std::sqrt(2 * acceleration * glm::length(offset) + lag * lag) - lag;
    const Vec3 wanted = ik::clamp_length(offset / tick_s, std::min(speed, stoppable));
    velocity += ik::clamp_length(wanted - velocity, acceleration * tick_s);
    return velocity * tick_s;
}

/// A damped spring about zero.
struct Spring {
    Vec3 offset{0};
    Vec3 velocity{0};

    /// `rate` is its natural frequency, in radians a second. It overshoots a little.
    void step(double rate) {
        constexpr double damping_ratio = 0.6;
        velocity -= tick_s * rate * (rate * offset + 2 * damping_ratio * velocity);
        offset += tick_s * velocity;
    }

    /// Its offset, taken as a rotation vector.
    [[nodiscard]] Quat rotation() const { return glm::normalize(Quat(1, offset / 2.0)); }
};

} // namespace marionette::game
