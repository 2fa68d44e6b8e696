#pragma once

#include <marionette/geometry.hpp>

#include <cstdint>

namespace marionette::audio {

enum class SoundKind : std::uint8_t { clang, ring, thud, whoosh, bell };
inline constexpr std::size_t sound_kind_count = 5;

struct Sound {
    SoundKind kind = SoundKind::clang;
    Vec3 position{0};
    float loudness = 1; ///< 0 to 1.
};

} // namespace marionette::audio
