#pragma once

#include "engine/audio/sound.hpp"

#include <cstdint>
#include <vector>

namespace marionette::audio {

inline constexpr int sample_rate = 44'100;

/// One channel, which starts and ends in silence. `seed` is for the noise.
[[nodiscard]] std::vector<std::int16_t> synthesise(const SoundRecipe& recipe, unsigned seed);

} // namespace marionette::audio
