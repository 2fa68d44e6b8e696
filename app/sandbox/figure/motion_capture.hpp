#pragma once

#include "app/sandbox/figure/avatar.hpp"

namespace marionette::figure {

/// What was tracked of a person at one instant.
struct Moment {
    BodyInput input;
    std::array<FingerTurns, 2> fingers{};
};

/// What has a pose in only one of the two is taken from the nearer.
[[nodiscard]] Moment between(const Moment& from, const Moment& to, double share);

struct Performance {
    Profile profile;
    double duration = 0;                   ///< Seconds.
    double rate = 60;                      ///< Of the clip to make, in frames a second.
    std::function<Moment(double time)> at; ///< Called with rising times.
};

/// A clip of the humanoid, whose bones keep their length. The person is scaled to its size, and their origin is its
/// origin. Throws a Failure if the clip would be too large.
[[nodiscard]] Clip captured_clip(const Humanoid& humanoid, const Performance& performance);

} // namespace marionette::figure
