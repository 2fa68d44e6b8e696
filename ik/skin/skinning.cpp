#include "ik/solvers/vector/kernels.hpp"

#include "ik/skeleton/rotation.hpp"

#include <marionette/geometry.hpp>
#include <marionette/skin.hpp>
#include <marionette/solver.hpp>

#include <algorithm>
#include <cassert>

namespace marionette {
using namespace ik;
namespace {

constexpr float collapsed_length_squared = 1e-30F;

/// The inverse transpose times the determinant, which needs no division.
glm::mat3 cofactors(const glm::mat3& m) {
    return {glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
}

std::span<const Influence> influences_of(const SkinWeights& weights, std::size_t vertex) {
    return std::span(weights.influences)
        .subspan(weights.starts[vertex], weights.starts[vertex + 1] - weights.starts[vertex]);
}

std::uint32_t heaviest(std::span<const Influence> influences) {
    const auto lighter = [](const Influence& a, const Influence& b) { return a.weight < b.weight; };
    return std::max_element(influences.begin(), influences.end(), lighter)->joint;
}

/// Where the blend collapses there is no surface to be normal to, so the normal stays as bound.
glm::vec3 normal_under(const glm::mat3& blended, const glm::vec3& bound) {
    const glm::vec3 normal = cofactors(blended) * bound;
    return glm::dot(normal, normal) > collapsed_length_squared ? glm::normalize(normal) : bound;
}

void move_vertex(const Mesh& bind, std::size_t vertex, const glm::mat4& matrix, Mesh& posed) {
    posed.positions[vertex] = matrix * glm::vec4(bind.positions[vertex], 1);
    posed.normals[vertex] = normal_under(matrix, bind.normals[vertex]);
}

/// Dual quaternion blending (Kavan, Collins, Zara and O'Sullivan, 2008) gives the same answer wherever the origin is.
/// With the origin at the vertex, a joint's translation is where its whole matrix puts the vertex, so scale comes along
/// with no pivot to choose.
void skin_by_dual_quaternions(const Mesh& bind, const SkinWeights& weights, std::span<const glm::mat4> joints,
                              Mesh& posed) {
    std::vector<glm::quat> turns(joints.size());
    std::transform(joints.begin(), joints.end(), turns.begin(), rotation_of);
    for (std::size_t vertex = 0; vertex < bind.positions.size(); ++vertex) {
        const std::span<const Influence> influences = influences_of(weights, vertex);
        const glm::quat lead = turns[heaviest(influences)];
        glm::quat real(0, 0, 0, 0);
        glm::quat dual(0, 0, 0, 0);
        glm::mat3 stretch(0);
        for (const auto& [joint, weight] : influences) {
            // q and -q are one turn; on the lead's side, the blend takes the short way.
            const glm::quat turn = turns[joint] * (glm::dot(lead, turns[joint]) < 0 ? -weight : weight);
            real += turn;
            dual += glm::quat(0, glm::vec3(joints[joint] * glm::vec4(bind.positions[vertex], 1))) * turn;
            stretch += weight * (glm::mat3_cast(glm::conjugate(turns[joint])) * glm::mat3(joints[joint]));
        }
        const glm::quat place = dual * glm::conjugate(real) / glm::dot(real, real);
        posed.positions[vertex] = {place.x, place.y, place.z};
        posed.normals[vertex] = glm::normalize(real) * normal_under(stretch, bind.normals[vertex]);
    }
}

} // namespace

Mesh skin_mesh(Skinning method, const Mesh& bind, const SkinWeights& weights,
               std::span<const glm::mat4> posed_from_bind) {
    assert(weights.starts.size() == bind.positions.size() + 1);
    Mesh posed = bind;
    if (method == Skinning::linear) {
        skin_linearly(bind, weights, posed_from_bind, posed);
    } else if (method == Skinning::dual_quaternion) {
        skin_by_dual_quaternions(bind, weights, posed_from_bind, posed);
    } else {
        for (std::size_t vertex = 0; vertex < bind.positions.size(); ++vertex) {
            move_vertex(bind, vertex, posed_from_bind[heaviest(influences_of(weights, vertex))], posed);
        }
    }
    return posed;
}

void skin_linearly(const Mesh& bind, const SkinWeights& weights, std::span<const glm::mat4> posed_from_bind,
                   Mesh& posed) {
    static_assert(sizeof(Influence) == influence_bytes && sizeof(glm::vec3) == 3 * sizeof(float));
    const std::size_t count = bind.positions.size();
    const std::size_t done = kernels_for(InstructionSet::fastest)
                                 .skin_vertices({bind.positions.data(), bind.normals.data(), weights.starts.data(),
                                                 weights.influences.data(), posed_from_bind.data(),
                                                 posed.positions.data(), posed.normals.data(), count});
    for (std::size_t vertex = done; vertex < count; ++vertex) {
        glm::mat4 blended(0);
        for (const auto& [joint, weight] : influences_of(weights, vertex)) {
            blended += weight * posed_from_bind[joint];
        }
        move_vertex(bind, vertex, blended, posed);
    }
}

} // namespace marionette
