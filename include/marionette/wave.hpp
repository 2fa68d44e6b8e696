// Procedural motion: a sine wave that runs along chains of joints, as in a tail, a snake or a flag.
#pragma once

#include <marionette/animation.hpp>

namespace marionette {

struct WaveJoint {
    int joint = 0;
    double steps = 0; ///< How many times the wave's `lag` it runs behind. It need not be whole.
};

/// Adds `amplitude * sin(2 pi t / period - lag * steps)` to one value of each of its joints. The sum is clamped to the
/// joint's limits, so a knee that starts straight bends for only half of each cycle.
struct Wave {
    std::vector<WaveJoint> joints; ///< Each at most once. Fixed and mimic joints are ignored.
    double amplitude = 0.35;       ///< Radians to either side, for every joint but a slider.
    double period = 2;             ///< Seconds; above zero.
    double lag = 0.7;              ///< Radians of phase from one joint to the next. Above 0, the wave runs outward.
    int axis = 2;                  ///< Which angle of a ball or free joint: 0, 1 or 2 for X, Y or Z.
    double slider_amplitude = 0.1; ///< In the skeleton's units.
};

/// Whether the joint moves by itself: it is neither fixed nor a mimic.
[[nodiscard]] bool can_wave(const Joint& joint);

/// `joint` and all of its descendants, in the skeleton's order.
[[nodiscard]] std::vector<int> chain_from(const Skeleton& skeleton, int joint);

/// Those of `chosen` that can wave, in the skeleton's order. Each is a step behind the nearest of them above it, so
/// branches that leave one joint move in phase.
[[nodiscard]] std::vector<WaveJoint> wave_joints(const Skeleton& skeleton, std::span<const int> chosen);

/// Adds the wave at `seconds` to `values`, which holds the pose to wave about, for every joint. Mimic joints follow.
/// Allocates nothing.
void apply_wave(const Wave& wave, const Skeleton& skeleton, double seconds, std::span<JointValues> values);

/// The period in whole frames, as `bake_wave` rounds it: at least 4.
[[nodiscard]] int frames_in_cycle(const Wave& wave, double rate);

/// Keys that play the wave about the pose `centre`, and loop: the last equals the first. A cycle has 8 keys, with the
/// sine's slope as their handles, and more where a limit clips it. At every frame the curves are within 0.5% of the
/// amplitude. Throws std::invalid_argument unless the period is above zero and the cycles fit in the clip's frames.
[[nodiscard]] Keyframes bake_wave(const Wave& wave, const Skeleton& skeleton, std::span<const JointValues> centre,
                                  double rate = 30, int cycles = 1);

} // namespace marionette
