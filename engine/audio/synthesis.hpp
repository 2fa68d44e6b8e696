#pragma once

#include "engine/audio/sound.hpp"

#include <cstdint>
#include <vector>

namespace marionette::audio {

inline constexpr int sample_rate = 44'100;

/// Mono samples that start and end in silence. `seed` is for the noise.
[[nodiscard]] std::vector<std::int16_t> synthesise(const SoundRecipe& recipe, unsigned seed);

} // namespace marionette::audio
