#include "engine/render/skinner.hpp"

#include "engine/gpu/commands.hpp"
#include "ik/skeleton/rotation.hpp"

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
    std::int32_t weight_shown;
};

} // namespace

Skinner::Skinner(const Gpu& gpu)
    : gpu_(gpu),
      bindings_(gpu, {storage, storage, storage, storage, storage, storage}, VK_SHADER_STAGE_COMPUTE_BIT, sizeof(Job)) {
}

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
    reserve(turns_, gpu_, list.joints.size() * sizeof(glm::vec4), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
            Placement::upload);
    if (std::any_of(list.items.begin(), list.items.end(),
                    [](const DrawItem& item) { return item.skinning == Skinning::dual_quaternion; })) {
        std::transform(list.joints.begin(), list.joints.end(), turns_.mapped<glm::vec4>().begin(),
                       [](const glm::mat4& joint) {
                           const glm::quat turn = rotation_of(joint);
                           return glm::vec4(turn.x, turn.y, turn.z, turn.w);
                       });
    }
    bindings_.set(0, meshes.vertices);
    bindings_.set(1, meshes.influence_starts);
    bindings_.set(2, meshes.influences);
    bindings_.set(3, joints_);
    bindings_.set(4, posed_);
    bindings_.set(5, turns_);

    bindings_.bind(commands);
    std::uint32_t first_posed = 0;
    for (const DrawItem& item : list.items) {
        if (item.first_joint) {
            const MeshRange& mesh = meshes.ranges[item.mesh];
            const auto method = static_cast<std::uint32_t>(item.skinning);
            if (pipelines_[method] == VK_NULL_HANDLE) {
                pipelines_[method] = make_compute_pipeline(gpu_, bindings_, embedded::skin_comp, {&method, 1});
            }
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_[method]);
            bindings_.push(commands, Job{mesh.first_vertex, first_posed, *item.first_joint, mesh.vertex_count,
                                         item.weight_shown ? static_cast<std::int32_t>(*item.weight_shown) : -1});
            vkCmdDispatch(commands, (mesh.vertex_count + group_size - 1) / group_size, 1, 1);
            first_posed += mesh.vertex_count;
        }
    }
    barrier(commands, use::computed, use::vertices);
}

} // namespace marionette
