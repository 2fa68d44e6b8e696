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
    GpuLibrary uploaded(gpu, library, [&](VkImageView /*image*/, VkSampler /*sampler*/) {
        return Bindings(gpu, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}, VK_SHADER_STAGE_FRAGMENT_BIT, sizeof(float));
    });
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

} // namespace marionette
