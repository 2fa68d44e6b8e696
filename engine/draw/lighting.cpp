// Diffuse light follows Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps" (2001).
// Specular light is the split sum of Karis, "Real Shading in Unreal Engine 4" (2013).
#include "engine/draw/lighting.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/mat3x3.hpp>

#include <algorithm>
#include <cmath>

namespace marionette::inline draw {
namespace {

/// For each face, the directions of its columns, its rows and its middle.
const std::array<glm::mat3, 6> face_axes{{{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}},
                                          {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
                                          {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                                          {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                          {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
                                          {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}};

/// The centre of a texel, on the cube that spans -1 to 1.
glm::vec3 texel_centre(int side, int index) {
    const int row = index / side % side;
    const glm::vec2 on_face = (glm::vec2(index % side, row) + 0.5F) * (2.0F / static_cast<float>(side)) - 1.0F;
    return face_axes[index / (side * side)] * glm::vec3(on_face, 1);
}

CubeMap make_cube(int side, const auto& value_toward) {
    CubeMap cube{side, std::vector<glm::vec3>(std::size_t{6} * side * side)};
    for (int index = 0; index < std::ssize(cube.texels); ++index) {
        cube.texels[index] = value_toward(glm::normalize(texel_centre(side, index)));
    }
    return cube;
}

glm::vec3 nearest_texel(const CubeMap& cube, const glm::vec3& direction) {
    const glm::vec3 size = glm::abs(direction);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const int face = 2 * axis + (direction[axis] < 0 ? 1 : 0);
    const glm::vec2 on_face = glm::vec2(direction * face_axes[face]) / size[axis];
    const glm::ivec2 at =
        glm::min(glm::ivec2((on_face + 1.0F) * (0.5F * static_cast<float>(cube.side))), cube.side - 1);
    return cube.texels[(face * cube.side + at.y) * cube.side + at.x];
}

std::array<float, 9> harmonics(const glm::vec3& n) {
    return {1, n.x, n.y, n.z, n.x * n.y, n.y * n.z, n.z * n.x, n.x * n.x - n.y * n.y, 3 * n.z * n.z - 1};
}

std::array<glm::vec3, 9> irradiance_of(const CubeMap& cube) {
    // One over each polynomial's mean square on the sphere, times what the cosine lobe keeps of its band: 1, 2/3, 1/4.
    constexpr std::array<float, 9> gains{1, 2, 2, 2, 15.0F / 4, 15.0F / 4, 15.0F / 4, 15.0F / 16, 5.0F / 16};
    std::array<glm::vec3, 9> sums{};
    float sphere = 0;
    for (int index = 0; index < std::ssize(cube.texels); ++index) {
        const glm::vec3 centre = texel_centre(cube.side, index);
        const float distance = glm::length(centre);
        const float solid_angle = 1 / (distance * distance * distance);
        const std::array<float, 9> terms = harmonics(centre / distance);
        for (std::size_t term = 0; term < terms.size(); ++term) {
            sums[term] += solid_angle * terms[term] * cube.texels[index];
        }
        sphere += solid_angle;
    }
    for (std::size_t term = 0; term < sums.size(); ++term) {
        sums[term] *= gains[term] / sphere;
    }
    return sums;
}

/// Microfacet normals about +Z, spread evenly over GGX's distribution along a golden-angle spiral.
std::vector<glm::vec3> microfacets(float roughness, int count) {
    const float golden_angle = glm::pi<float>() * (3 - std::sqrt(5.0F));
    const float alpha = roughness * roughness;
    std::vector<glm::vec3> normals;
    for (int index = 0; index < count; ++index) {
        const float share = (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
        const float slope = alpha * std::sqrt(share / (1 - share));
        const float angle = golden_angle * static_cast<float>(index);
        normals.push_back(glm::normalize(glm::vec3(slope * std::cos(angle), slope * std::sin(angle), 1)));
    }
    return normals;
}

CubeMap prefiltered(const CubeMap& sharp, int side, float roughness) {
    const std::vector<glm::vec3> facets = microfacets(roughness, 32 * Lighting::cube_side / side / 2);
    return make_cube(side, [&](const glm::vec3& normal) {
        const glm::vec3 across = glm::normalize(glm::cross(normal, {0, 1, 0})); // No texel is centred on a pole.
        const glm::mat3 frame{across, glm::cross(normal, across), normal};
        glm::vec3 sum{0};
        float weight = 0;
        for (const glm::vec3& facet : facets) {
            if (const glm::vec3 light = glm::reflect({0, 0, -1}, facet); light.z > 0) {
                sum += light.z * nearest_texel(sharp, frame * light);
                weight += light.z;
            }
        }
        return sum / weight;
    });
}

glm::vec3 studio_radiance(const glm::vec3& direction) {
    const auto softbox = [&](const glm::vec3& toward, float cos_edge) {
        return glm::smoothstep(cos_edge, cos_edge + 0.03F, glm::dot(direction, glm::normalize(toward)));
    };
    const float walls = glm::mix(0.2F, 0.38F, glm::smoothstep(-0.2F, 0.3F, direction.y));
    return glm::vec3(walls + 1.1F * softbox({1, 0.5F, 0.6F}, 0.92F) + 1.1F * softbox({-0.7F, 0.5F, -1}, 0.93F));
}

} // namespace

Lighting make_lighting(const glm::vec3& toward_sun, const glm::vec3& sunlight,
                       const std::function<glm::vec3(const glm::vec3&)>& radiance) {
    Lighting lighting{glm::normalize(toward_sun), sunlight};
    const CubeMap& sharp = lighting.reflections[0] = make_cube(Lighting::cube_side, radiance);
    lighting.irradiance = irradiance_of(sharp);
    for (int level = 1; level < Lighting::cube_levels; ++level) {
        lighting.reflections[level] =
            prefiltered(sharp, Lighting::cube_side >> level, static_cast<float>(level) / (Lighting::cube_levels - 1));
    }
    return lighting;
}

const Lighting& studio_lighting() {
    static const Lighting studio = make_lighting({-0.45F, 0.85F, 0.75F}, {0.76F, 0.74F, 0.7F}, studio_radiance);
    return studio;
}

glm::vec3 ambient_light(const Lighting& lighting, const glm::vec3& normal) {
    const std::array<float, 9> terms = harmonics(normal);
    glm::vec3 sum{0};
    for (std::size_t term = 0; term < terms.size(); ++term) {
        sum += terms[term] * lighting.irradiance[term];
    }
    return sum;
}

glm::vec2 specular_albedo(float cos_view, float roughness) {
    constexpr int samples = 128;
    const float alpha_squared = std::pow(roughness, 4.0F);
    const auto smith = [&](float cosine) {
        return 1 / (cosine + std::sqrt(alpha_squared + (1 - alpha_squared) * cosine * cosine));
    };
    const glm::vec3 view{std::sqrt(1 - cos_view * cos_view), 0, cos_view};
    glm::vec2 sum{0};
    for (const glm::vec3& facet : microfacets(roughness, samples)) {
        const float cos_facet = glm::dot(view, facet);
        if (const float cos_light = 2 * cos_facet * facet.z - view.z; cos_light > 0) {
            const float fresnel = std::pow(1 - cos_facet, 5.0F);
            sum += glm::vec2(1 - fresnel, fresnel) *
                   (4 * smith(cos_light) * smith(cos_view) * cos_light * cos_facet / facet.z);
        }
    }
    return sum / static_cast<float>(samples);
}

} // namespace marionette::inline draw
