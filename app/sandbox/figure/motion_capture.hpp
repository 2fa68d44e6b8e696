#pragma once

#include "app/sandbox/figure/avatar.hpp"

namespace marionette::figure {

/// A person's pose at one instant.
struct Moment {
    Rigid head; ///< Between the eyes.
    BodyPose body;
    std::array<FingerTurns, 2> fingers{};
};

/// The fingers are those of the nearer.
[[nodiscard]] Moment between(const Moment& from, const Moment& to, double share);

struct Performance {
    Proportions performer;
    double duration = 0;                   ///< Seconds.
    double rate = 60;                      ///< Of the clip to make, in frames a second.
    std::function<Moment(double time)> at; ///< Called for each frame in turn.
};

/// A clip of the humanoid, whose bones keep their length. The person is scaled to its size, and their origin is its
/// origin. Throws a Failure if the clip would be too large.
[[nodiscard]] Clip captured_clip(const Humanoid& humanoid, const Performance& performance);

} // namespace marionette::figure
