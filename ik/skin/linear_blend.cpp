#include "ik/skin/linear_blend.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <cassert>

namespace marionette {
namespace {

constexpr float collapsed_length_squared = 1e-30F;

/// The inverse transpose times the determinant, which needs no division.
glm::mat3 cofactors(const glm::mat3& m) {
    return {glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
}

} // namespace

Mesh skin_linear_blend(const Mesh& bind, const SkinWeights& weights, std::span<const glm::mat4> posed_from_bind) {
    assert(weights.starts.size() == bind.positions.size() + 1);
    Mesh posed = bind;
    for (std::size_t vertex = 0; vertex < bind.positions.size(); ++vertex) {
        glm::mat4 blended(0);
        for (std::uint32_t i = weights.starts[vertex]; i < weights.starts[vertex + 1]; ++i) {
            blended += weights.influences[i].weight * posed_from_bind[weights.influences[i].joint];
        }
        posed.positions[vertex] = blended * glm::vec4(bind.positions[vertex], 1);
        const glm::vec3 normal = cofactors(glm::mat3(blended)) * bind.normals[vertex];
        // Where the blend collapses there is no surface to be normal to.
        if (glm::dot(normal, normal) > collapsed_length_squared) {
            posed.normals[vertex] = glm::normalize(normal);
        }
    }
    return posed;
}

} // namespace marionette
