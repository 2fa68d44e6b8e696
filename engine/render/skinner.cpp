#include "engine/render/skinner.hpp"

#include "engine/gpu/commands.hpp"

#include <algorithm>

namespace marionette {
namespace embedded {
extern const Spirv skin_comp;
}
namespace {

constexpr std::uint32_t group_size = 64; // The shader's local_size_x.
constexpr VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;

struct Job {
    std::uint32_t first_rest;
    std::uint32_t first_posed;
    std::uint32_t first_joint;
    std::uint32_t vertex_count;
};

} // namespace

Skinner::Skinner(const Gpu& gpu)
    : gpu_(gpu),
      bindings_(gpu, {storage, storage, storage, storage, storage}, VK_SHADER_STAGE_COMPUTE_BIT, sizeof(Job)),
      pipeline_(make_compute_pipeline(gpu, bindings_, embedded::skin_comp)) {}

void Skinner::record(VkCommandBuffer commands, const MeshStore& meshes, const DrawList& list) {
    std::size_t vertex_count = 0;
    for (const DrawItem& item : list.items) {
        vertex_count += item.first_joint ? meshes.ranges[item.mesh].vertex_count : 0;
    }
    reserve(joints_, gpu_, std::span(list.joints).size_bytes(), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, Placement::upload);
    reserve(posed_, gpu_, vertex_count * sizeof(GpuVertex),
            VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
            Placement::gpu);
    std::copy(list.joints.begin(), list.joints.end(), joints_.mapped<glm::mat4>().begin());
    bindings_.set(0, meshes.vertices);
    bindings_.set(1, meshes.influence_starts);
    bindings_.set(2, meshes.influences);
    bindings_.set(3, joints_);
    bindings_.set(4, posed_);

    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
    bindings_.bind(commands);
    std::uint32_t first_posed = 0;
    for (const DrawItem& item : list.items) {
        if (item.first_joint) {
            const MeshRange& mesh = meshes.ranges[item.mesh];
            bindings_.push(commands, Job{mesh.first_vertex, first_posed, *item.first_joint, mesh.vertex_count});
            vkCmdDispatch(commands, (mesh.vertex_count + group_size - 1) / group_size, 1, 1);
            first_posed += mesh.vertex_count;
        }
    }
    barrier(commands, use::computed, use::vertices);
}

} // namespace marionette
