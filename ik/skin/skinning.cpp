#include "ik/solvers/vector/kernels.hpp"

#include "ik/skeleton/rotation.hpp"
#include "ik/skin/directions.hpp"

#include <marionette/geometry.hpp>
#include <marionette/skin.hpp>
#include <marionette/solver.hpp>

#include <algorithm>
#include <cassert>
#include <utility>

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

std::uint32_t dominant_joint(std::span<const Influence> influences) {
    return std::ranges::max_element(influences, {}, &Influence::weight)->joint;
}

/// A singular matrix gives no normal, so keep the bind pose's.
glm::vec3 transform_normal(const glm::mat3& blended, const glm::vec3& bind_normal) {
    const glm::vec3 normal = cofactors(blended) * bind_normal;
    return glm::dot(normal, normal) > collapsed_length_squared ? glm::normalize(normal) : bind_normal;
}

void move_vertex(const Mesh& bind, std::size_t vertex, const glm::mat4& matrix, Mesh& posed) {
    posed.positions[vertex] = matrix * glm::vec4(bind.positions[vertex], 1);
    posed.normals[vertex] = transform_normal(matrix, bind.normals[vertex]);
}

/// Dual quaternion blending (Kavan, Collins, Zara and O'Sullivan, 2008) does not depend on the origin. With the origin
/// at the vertex, a joint's translation is where its full matrix puts the vertex, which handles scale with no pivot.
/// `linear` is empty, or gets what happens to directions at each vertex.
void skin_by_dual_quaternions(const Mesh& bind, const SkinWeights& weights, std::span<const glm::mat4> joints,
                              Mesh& posed, std::span<glm::mat3> linear) {
    std::vector<glm::quat> rotations(joints.size());
    std::transform(joints.begin(), joints.end(), rotations.begin(), rotation_of);
    for (std::size_t vertex = 0; vertex < bind.positions.size(); ++vertex) {
        const std::span<const Influence> influences = influences_of(weights, vertex);
        const glm::quat dominant = rotations[dominant_joint(influences)];
        glm::quat real(0, 0, 0, 0);
        glm::quat dual(0, 0, 0, 0);
        glm::mat3 stretch(0);
        for (const auto& [joint, weight] : influences) {
            // q and -q are the same rotation; take the one in the dominant joint's hemisphere, for the shortest path.
            const glm::quat rotation = rotations[joint] * (glm::dot(dominant, rotations[joint]) < 0 ? -weight : weight);
            real += rotation;
            dual += glm::quat(0, glm::vec3(joints[joint] * glm::vec4(bind.positions[vertex], 1))) * rotation;
            stretch += weight * (glm::mat3_cast(glm::conjugate(rotations[joint])) * glm::mat3(joints[joint]));
        }
        const glm::quat position = dual * glm::conjugate(real) / glm::dot(real, real);
        posed.positions[vertex] = {position.x, position.y, position.z};
        posed.normals[vertex] = glm::normalize(real) * transform_normal(stretch, bind.normals[vertex]);
        if (!linear.empty()) {
            linear[vertex] = glm::mat3_cast(glm::normalize(real)) * stretch;
        }
    }
}

glm::mat4 blended_matrix(std::span<const Influence> influences, std::span<const glm::mat4> joints) {
    glm::mat4 blended(0);
    for (const auto& [joint, weight] : influences) {
        blended += weight * joints[joint];
    }
    return blended;
}

} // namespace

Skin skin_at(std::span<const glm::dmat4> world) {
    Skin skin;
    for (const glm::dmat4& joint : world) {
        const bool collapsed = glm::determinant(joint) == 0;
        skin.push_back({static_cast<int>(skin.size()), collapsed ? glm::dmat4(1) : glm::inverse(joint)});
    }
    return skin;
}

void skinning_matrices(const Skin& skin, std::span<const glm::dmat4> world, std::span<glm::mat4> posed_from_bind) {
    assert(posed_from_bind.size() == skin.size());
    std::transform(skin.begin(), skin.end(), posed_from_bind.begin(),
                   [&](const Binding& binding) { return glm::mat4(world[binding.joint] * binding.joint_from_bind); });
}

std::vector<glm::mat4> skinning_matrices(const Skin& skin, std::span<const glm::dmat4> world) {
    std::vector<glm::mat4> posed_from_bind(skin.size());
    skinning_matrices(skin, world, posed_from_bind);
    return posed_from_bind;
}

Mesh skin_mesh(Skinning method, const Mesh& bind, const SkinWeights& weights,
               std::span<const glm::mat4> posed_from_bind) {
    assert(weights.starts.size() == bind.positions.size() + 1);
    Mesh posed = bind;
    std::vector<glm::mat3> linear(bind.tangents.empty() && bind.targets.empty() ? 0 : bind.positions.size());
    if (method == Skinning::linear) {
        skin_linearly(bind, weights, posed_from_bind, posed);
        for (std::size_t vertex = 0; vertex < linear.size(); ++vertex) {
            linear[vertex] = blended_matrix(influences_of(weights, vertex), posed_from_bind);
        }
    } else if (method == Skinning::dual_quaternion) {
        skin_by_dual_quaternions(bind, weights, posed_from_bind, posed, linear);
    } else {
        for (std::size_t vertex = 0; vertex < bind.positions.size(); ++vertex) {
            const glm::mat4& matrix = posed_from_bind[dominant_joint(influences_of(weights, vertex))];
            move_vertex(bind, vertex, matrix, posed);
            if (!linear.empty()) {
                linear[vertex] = matrix;
            }
        }
    }
    if (!linear.empty()) {
        std::vector<glm::vec3> normals = std::exchange(posed.normals, bind.normals);
        deform_tangents_and_targets(posed, [&](std::size_t vertex) {
            return LocalMap{linear[vertex], cofactors(linear[vertex])};
        });
        posed.normals = std::move(normals);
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
        move_vertex(bind, vertex, blended_matrix(influences_of(weights, vertex), posed_from_bind), posed);
    }
}

} // namespace marionette
