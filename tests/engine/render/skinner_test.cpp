#include "engine/gpu/commands.hpp"
#include "engine/render/gpu_library.hpp"
#include "engine/render/skinner.hpp"
#include "tests/engine/render/validated_gpu.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <random>

namespace marionette {
using namespace gpu;
using namespace render;
namespace {

constexpr std::uint32_t joint_count = 12;

glm::vec3 random_vector(std::mt19937& random) {
    std::uniform_real_distribution<float> coordinate(-1, 1);
    return {coordinate(random), coordinate(random), coordinate(random)};
}

/// Points in a cube of side 2, with one to seven influences each.
MeshAsset random_cloud(std::mt19937& random, int vertex_count) {
    MeshAsset asset;
    for (int vertex = 0; vertex < vertex_count; ++vertex) {
        asset.mesh.positions.push_back(random_vector(random));
        asset.mesh.normals.push_back(glm::normalize(random_vector(random)));
        const int count = 1 + vertex % 7;
        for (int rank = 1; rank <= count; ++rank) {
            asset.weights.influences.push_back({static_cast<std::uint32_t>(random() % joint_count),
                                                static_cast<float>(2.0 * rank / (count * (count + 1)))});
        }
        asset.weights.starts.push_back(count_of(asset.weights.influences));
    }
    return asset;
}

std::vector<GpuVertex> skin_on_gpu(const Gpu& gpu, const MeshLibrary& library, const DrawList& list) {
    GpuLibrary uploaded(gpu, library);
    Skinner skinner(gpu);
    Buffer result;
    run_once(gpu, [&](VkCommandBuffer commands) {
        uploaded.update(commands, list);
        skinner.record(commands, uploaded.meshes(), list);
        result = Buffer(gpu, skinner.posed().size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT, Placement::readback);
        barrier(commands, use::computed, use::copy_source);
        const VkBufferCopy whole{.size = result.size()};
        vkCmdCopyBuffer(commands, skinner.posed(), result, 1, &whole);
    });
    return {result.mapped<GpuVertex>().begin(), result.mapped<GpuVertex>().end()};
}

} // namespace

TEST_CASE_METHOD(ValidatedGpu, "skinning on the GPU agrees with the CPU's, for several meshes and poses at once") {
    std::mt19937 random(7);
    MeshLibrary library;
    library.add(random_cloud(random, 1000));
    library.add({random_cloud(random, 10).mesh});
    library.add(random_cloud(random, 65));
    DrawList list;
    for (std::uint32_t joint = 0; joint < 3 * joint_count; ++joint) {
        const glm::mat4 moved = glm::translate(glm::mat4(1), random_vector(random));
        const glm::mat4 turned = glm::rotate(moved, 2.0F, random_vector(random));
        list.joints.push_back(glm::scale(turned, 1.0F + 0.3F * random_vector(random)));
    }
    const Skinning method = GENERATE(Skinning::rigid, Skinning::linear, Skinning::dual_quaternion);
    CAPTURE(method);
    list.items = {{.mesh = 2, .first_joint = 0},
                  {.mesh = 1},
                  {.mesh = 0, .first_joint = joint_count, .skinning = method},
                  {.mesh = 2, .first_joint = 2 * joint_count, .skinning = method},
                  {.mesh = 2, .first_joint = joint_count, .skinning = method},
                  {.mesh = 2, .first_joint = 0, .skinning = method},
                  {.mesh = 2, .first_joint = 2 * joint_count, .skinning = method}};

    const std::vector<GpuVertex> posed = skin_on_gpu(gpu, library, list);
    std::size_t next = 0;
    float position_error = 0;
    float normal_error = 0;
    for (const DrawItem& item : list.items) {
        if (!item.first_joint) {
            continue;
        }
        const SharedMesh& asset = library[item.mesh];
        const Mesh expected =
            skin_mesh(item.skinning, *asset.mesh, *asset.weights, std::span(list.joints).subspan(*item.first_joint));
        for (std::size_t vertex = 0; vertex < expected.positions.size(); ++vertex) {
            const GpuVertex& got = posed.at(next++);
            // Sums of squares, unlike maxima, let no NaN slip by.
            position_error =
                std::hypot(position_error, glm::distance(glm::vec3(got.position), expected.positions[vertex]));
            normal_error = std::hypot(normal_error, glm::distance(glm::vec3(got.normal), expected.normals[vertex]));
        }
    }
    CHECK(next == 1325);
    CHECK(position_error < 2e-5F);
    CHECK(normal_error < 1e-4F);
}

TEST_CASE_METHOD(ValidatedGpu, "morphing on the GPU agrees with the CPU's, with a skin or none, and tangents follow") {
    constexpr std::uint32_t vertices = 300;
    std::mt19937 random(11);
    MeshAsset asset = random_cloud(random, vertices);
    for (const glm::vec3& normal : asset.mesh.normals) {
        asset.mesh.tangents.emplace_back(glm::normalize(glm::cross(normal, random_vector(random))), -1);
    }
    for (const std::uint32_t one_in : {1, 2, 7, 40, 3}) { // Dense, sparse, and last with no normals.
        MorphTarget& target = asset.mesh.targets.emplace_back(MorphTarget{asset.mesh.targets.size()});
        for (std::uint32_t vertex = 5; vertex < vertices - 5; ++vertex) {
            if (random() % one_in == 0) {
                target.vertices.push_back(vertex);
                target.positions.push_back(random_vector(random));
                target.normals.resize(one_in == 3 ? 0 : target.vertices.size(), 0.2F * random_vector(random));
            }
        }
    }
    MeshLibrary library;
    const MeshId id = library.add(asset);
    const glm::mat4 turn = matrix_of(Rigid{{1, 2, 3}, glm::angleAxis(1.0, Vec3{0, 0.6, 0.8})});
    DrawList list{.joints = {joint_count, turn}, .morph_weights = {9, 0.5F, 0, -1, 1.5F, 0.25F}};
    list.items = {{.mesh = id, .first_morph = 1},
                  {.mesh = id, .first_joint = 0, .first_morph = 1},
                  {.mesh = id, .first_joint = 0, .skinning = Skinning::dual_quaternion, .first_morph = 1}};
    const std::vector<GpuVertex> posed = skin_on_gpu(gpu, library, list);

    const Mesh expected = morphed(asset.mesh, std::span(list.morph_weights).subspan(1));
    float total_error = 0;
    for (std::uint32_t index = 0; index < 3 * vertices; ++index) {
        const std::uint32_t vertex = index % vertices;
        const std::size_t place = index / vertices * 2 * vertices + vertex;
        const glm::mat4 moved = index < vertices ? glm::mat4(1) : turn;
        const glm::vec4 tangent = posed[place + vertices].position;
        total_error +=
            glm::distance(glm::vec3(posed[place].position),
                          glm::vec3(moved * glm::vec4(expected.positions[vertex], 1))) +
            glm::distance(glm::normalize(glm::vec3(posed[place].normal)), glm::mat3(moved) * expected.normals[vertex]) +
            glm::distance(tangent, glm::vec4(glm::mat3(moved) * glm::vec3(expected.tangents[vertex]), -1));
    }
    CHECK(total_error < 3 * vertices * 1e-5F);
}

} // namespace marionette
