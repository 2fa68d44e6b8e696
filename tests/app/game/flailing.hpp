// Blind motions of a player who hopes to win without looking at the opponent.
#pragma once

#include <marionette/geometry.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace marionette::testing {

/// The player stands near the origin and faces -Z. The blade runs along the grip's -Z, with its edges toward +-Y.
struct FlailPose {
    Rigid head;
    Rigid grip;
};

struct Flail {
    std::string_view name;
    bool periodic;
    /// Continuous in time, and within an arm's reach. `hertz` is the rate of strokes there and back, or their mean
    /// rate; some kinds take several strokes to repeat. The seed sets the size, height and phase, and an odd one plays
    /// left-handed.
    FlailPose (*at)(double seconds, double hertz, std::uint64_t seed);
};

[[nodiscard]] std::span<const Flail> flails();

} // namespace marionette::testing
