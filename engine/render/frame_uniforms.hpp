// What shaders/scene.glsl and shaders/instance.glsl read.
#pragma once

#include "engine/gpu/bindings.hpp"

#include <glm/mat4x4.hpp>

namespace marionette::render {

struct GpuCamera {
    glm::mat4 clip_from_world;
    glm::vec4 position; ///< Its w is the height of the view at a distance of 1.
};

struct FrameUniforms {
    glm::vec4 toward_sun; ///< Its w is the time in seconds.
    glm::vec4 sunlight;
    std::array<glm::vec4, 9> irradiance;
    glm::vec4 ambient_up;
    glm::vec4 ambient_even;
    std::array<GpuCamera, 12> cameras; ///< The first is the sun's.
};

struct DrawConstants {
    std::uint32_t first_camera = 0;
    std::uint32_t features = 0;
};

struct GpuInstanceData {
    glm::mat4 world_from_mesh;
    /// For a panel, its texture rectangle instead. For a material, the last is -1 if the mesh is mirrored, or else 1.
    glm::vec4 colour_and_glow;
};

/// The one descriptor set of every pipeline that draws a scene.
namespace binding {
inline constexpr std::uint32_t frame = 0;
inline constexpr std::uint32_t shadow_map = 1;
inline constexpr std::uint32_t reflections = 2;
inline constexpr std::uint32_t specular_albedos = 3;
inline constexpr std::uint32_t material = 4;
inline constexpr std::uint32_t first_map = 5; ///< A material's base colour, or the panel.
inline constexpr std::uint32_t map_count = 9;
} // namespace binding

} // namespace marionette::render
