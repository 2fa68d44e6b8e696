// What lights a scene: one sun, and the light from all other directions as an image, prefiltered for image-based
// lighting. Radiance is linear, and a white matte surface under a uniform radiance of 1 has a radiance of 1.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <functional>
#include <vector>

namespace marionette::inline draw {

/// Six square faces in Vulkan's order (+X, -X, +Y, -Y, +Z, -Z), each in rows from the top.
struct CubeMap {
    int side = 0;
    std::vector<glm::vec3> texels;
};

struct Lighting {
    static constexpr int cube_side = 64;
    static constexpr int cube_levels = 5;

    glm::vec3 toward_sun{0, 1, 0}; ///< Of unit length.
    glm::vec3 sunlight{0};         ///< What it makes of a white matte surface that faces it.
    /// What the environment makes of such a surface, as spherical harmonics multiplied out: the coefficients of the
    /// normal's 1, x, y, z, xy, yz, zx, x^2 - y^2 and 3z^2 - 1.
    std::array<glm::vec3, 9> irradiance{};
    /// The environment as GGX surfaces reflect it, with roughness rising evenly from 0 to 1. Each is half as wide.
    std::array<CubeMap, cube_levels> reflections;
};

/// `radiance` gives the light that comes from a unit direction, without the sun's own disc.
[[nodiscard]] Lighting make_lighting(const glm::vec3& toward_sun, const glm::vec3& sunlight,
                                     const std::function<glm::vec3(const glm::vec3&)>& radiance);

/// A neutral photographic studio, with its key light over the shoulder of someone who faces -Z.
[[nodiscard]] const Lighting& studio_lighting();

/// What a white matte surface with this unit normal shows of the environment.
[[nodiscard]] glm::vec3 ambient_light(const Lighting& lighting, const glm::vec3& normal);

/// The share of a uniform environment that a GGX surface reflects is `x * f0 + y`, where f0 is its reflectance head-on.
[[nodiscard]] glm::vec2 specular_albedo(float cos_view, float roughness);

} // namespace marionette::inline draw
