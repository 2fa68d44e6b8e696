#pragma once

#include <marionette/geometry.hpp>

namespace marionette::audio {

/// How to synthesise a sound: the modes of a struck bar, and a burst of noise.
struct SoundRecipe {
    double seconds;
    double pitch_hz;
    double tone;       ///< The modes' amplitude.
    double tone_decay; ///< Of the lowest mode, per second. Higher ones die sooner.
    double noise;      ///< The noise's amplitude.
    double noise_hz;   ///< The cutoff of its low-pass filter.
    double attack_s;
    double noise_decay; ///< Per second.
    bool tuned = false; ///< Otherwise the pitch varies a little, so that repeats do not sound alike.
};

struct Sound {
    std::size_t recipe = 0; ///< An index into the Speaker's.
    Vec3 position{0};
    float loudness = 1; ///< 0 to 1.
};

} // namespace marionette::audio
