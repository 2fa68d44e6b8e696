#include "bindings/c/boundary.hpp"
#include "ik/model/binding.hpp"
#include "ik/model/surface.hpp"

#include <cstring>
#include <numeric>

using namespace marionette;
using namespace marionette::c;

struct MarionetteSkin {
    MarionetteSkin(const Skeleton& its_skeleton, Mesh mesh, SkinWeights its_weights)
        : skeleton(its_skeleton), bind(std::move(mesh)), weights(std::move(its_weights)), pose(rest_pose(skeleton)),
          world(world_matrices(skeleton, pose)), skin(skin_at(world)), matrices(skin.size()), posed(bind) {}

    Skeleton skeleton;
    Mesh bind;
    SkinWeights weights;
    Pose pose;
    std::vector<glm::dmat4> world;
    Skin skin;
    std::vector<glm::mat4> matrices;
    Mesh posed;
};

namespace marionette::c {
namespace {

constexpr std::size_t most_influences = 256;

void check_per_vertex(std::size_t count) {
    require(count > 0 && count <= most_influences, "per_vertex", "must be from 1 to 256");
}

SkinWeights read_weights(std::span<const MarionetteInfluence> given, std::size_t per_vertex, const Skeleton& skeleton) {
    SkinWeights weights;
    std::vector<Influence> own(per_vertex);
    for (std::size_t first = 0; first < given.size(); first += per_vertex) {
        std::ranges::transform(given.subspan(first, per_vertex), own.begin(), [&](const MarionetteInfluence& one) {
            require(finite(one.weight, "a weight") >= 0, "a weight", "is negative");
            const int joint = one.weight == 0 ? 0 : common::joint_of(skeleton, one.joint, "an influence's joint");
            return Influence{static_cast<std::uint32_t>(joint), one.weight};
        });
        std::ranges::stable_sort(own, std::greater(), &Influence::weight);
        require(own.front().weight > 0, "a vertex", "has no weight above zero");
        ik::append_influences(weights, own);
    }
    return weights;
}

} // namespace
} // namespace marionette::c

MarionetteError marionette_skin_create(const MarionetteSkeleton* skeleton, const MarionetteMesh* mesh,
                                       int32_t weighting, MarionetteSkin** skin) {
    return create(skin, [&] {
        const Skeleton& own = skeleton_of(skeleton);
        const auto method = read_enum<Weighting>(weighting, MARIONETTE_WEIGHTS_SMOOTH + 1, "the weighting");
        Mesh bind = read(at(mesh, "the mesh"));
        require(!bind.indices.empty(), "the mesh", "has no triangles");
        const std::vector<Bone> bones = ik::deforming_bones(Model{own});
        require(!bones.empty(), "the skeleton", "has no bones to bind to");
        SkinWeights weights = automatic_weights(method, bind, own, bones);
        return MarionetteSkin(own, std::move(bind), std::move(weights));
    });
}

MarionetteError marionette_skin_create_weighted(const MarionetteSkeleton* skeleton, const MarionetteMesh* mesh,
                                                const MarionetteInfluence* influences, size_t per_vertex,
                                                MarionetteSkin** skin) {
    return create(skin, [&] {
        const Skeleton& own = skeleton_of(skeleton);
        check_per_vertex(per_vertex);
        Mesh bind = read(at(mesh, "the mesh"));
        SkinWeights weights = read_weights(
            array(influences, bind.positions.size(), "the array of influences", per_vertex), per_vertex, own);
        return MarionetteSkin(own, std::move(bind), std::move(weights));
    });
}

void marionette_skin_destroy(MarionetteSkin* skin) {
    delete skin;
}

MarionetteError marionette_skin_weights(const MarionetteSkin* skin, MarionetteInfluence* influences, size_t per_vertex,
                                        size_t vertex_count) {
    return guarded([&] {
        const SkinWeights& weights = at(skin, "the skin").weights;
        check_per_vertex(per_vertex);
        require_count(vertex_count, weights.starts.size() - 1, "vertex_count");
        const std::span<MarionetteInfluence> out =
            array(influences, vertex_count, "the array of influences", per_vertex);
        std::ranges::fill(out, MarionetteInfluence{});
        for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
            const std::size_t count =
                std::min<std::size_t>(weights.starts[vertex + 1] - weights.starts[vertex], per_vertex);
            const auto largest = std::span(weights.influences).subspan(weights.starts[vertex], count);
            const float sum = std::transform_reduce(largest.begin(), largest.end(), 0.0F, std::plus(),
                                                    std::mem_fn(&Influence::weight));
            std::ranges::transform(largest, &out[vertex * per_vertex], [&](const Influence& one) {
                return MarionetteInfluence{static_cast<int32_t>(one.joint), one.weight / sum};
            });
        }
    });
}

MarionetteError marionette_skin_deform(MarionetteSkin* skin, int32_t skinning, const MarionetteTransform* pose,
                                       size_t joint_count, float* positions, float* normals, size_t vertex_count) {
    return guarded([&] {
        MarionetteSkin& own = at(skin, "the skin");
        const auto method = read_enum<Skinning>(skinning, MARIONETTE_SKINNING_DUAL_QUATERNION + 1, "the skinning");
        require_count(vertex_count, own.bind.positions.size(), "vertex_count");
        at(positions, "the array of positions");
        read_pose(pose, joint_count, own.pose);
        world_matrices(own.skeleton, own.pose, own.world);
        skinning_matrices(own.skin, own.world, own.matrices);
        if (method == Skinning::linear) {
            skin_linearly(own.bind, own.weights, own.matrices, own.posed);
        } else {
            own.posed = skin_mesh(method, own.bind, own.weights, own.matrices);
        }
        std::memcpy(positions, own.posed.positions.data(), std::span(own.posed.positions).size_bytes());
        if (normals != nullptr) {
            std::memcpy(normals, own.posed.normals.data(), std::span(own.posed.normals).size_bytes());
        }
    });
}
