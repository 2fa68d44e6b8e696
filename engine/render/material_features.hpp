#pragma once

#include <cstdint>

/// What a material and its mesh ask of the shaders, as in shaders/material.glsl. Below these is a bit for each map.
namespace marionette::render::feature {

inline constexpr std::uint32_t base_map = 1U << 0;
inline constexpr std::uint32_t uv_mask_map = 1U << 8;
inline constexpr std::uint32_t details = 1U << 9;
inline constexpr std::uint32_t tangents = 1U << 10;
inline constexpr std::uint32_t unlit = 1U << 11;
inline constexpr std::uint32_t faces_viewer = 1U << 12;
inline constexpr std::uint32_t uv_motion = 1U << 13;
inline constexpr std::uint32_t masked = 1U << 14;
inline constexpr std::uint32_t blended = 1U << 15;
inline constexpr std::uint32_t outline = 1U << 16; ///< This draw is the outline.
inline constexpr std::uint32_t toon = 1U << 17;

} // namespace marionette::render::feature
