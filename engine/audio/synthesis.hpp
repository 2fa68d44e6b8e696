#pragma once

#include "engine/audio/sound.hpp"

#include <vector>

namespace marionette::audio {

inline constexpr int sample_rate = 44'100;

/// One channel, which starts and ends in silence.
[[nodiscard]] std::vector<std::int16_t> synthesise(SoundKind kind);

} // namespace marionette::audio
