#include "engine/render/skinner.hpp"

#include "engine/gpu/commands.hpp"

#include <marionette/geometry.hpp>
#include <marionette/result.hpp>

#include <algorithm>

namespace marionette::render {
namespace embedded {
extern const gpu::Spirv skin_comp;
extern const gpu::Spirv turns_comp;
} // namespace embedded
namespace {

constexpr std::uint32_t group_size = 64;     // The shaders' local_size_x.
constexpr std::uint32_t max_copies = 65'535; // Vulkan's guaranteed work group count along one axis.
constexpr VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;

struct Job {
    std::uint32_t first_rest;
    std::uint32_t first_posed;
    std::uint32_t first_joint;
    std::uint32_t joint_stride;
    std::uint32_t vertex_count;
    std::int32_t weight_shown;
    std::uint32_t detail_count;
    std::uint32_t first_target;
    std::uint32_t end_target;
};

struct ActiveTarget {
    std::uint32_t first_delta;
    std::uint32_t delta_count;
    std::uint32_t lowest_vertex;
    std::uint32_t highest_vertex;
    float weight;
};

/// Writes the mesh's morph targets that have any weight, and gives their count. A face has dozens, and uses a few.
std::uint32_t list_active_targets(const MeshRange& mesh, std::span<const float> weights,
                                  std::span<ActiveTarget> active) {
    std::uint32_t count = 0;
    std::uint32_t first_delta = mesh.first_vertex + mesh.posed_size();
    for (const MorphTarget& target : mesh.mesh->targets) {
        const std::uint32_t deltas = gpu::count_of(target.vertices);
        if (const float weight = weights[target.morph]; weight != 0 && deltas > 0) {
            active[count++] = {first_delta, deltas, target.vertices.front(), target.vertices.back(), weight};
        }
        first_delta += deltas;
    }
    return count;
}

std::uint32_t groups_for(std::uint32_t count) {
    return (count + group_size - 1) / group_size;
}

/// How many leading items are copies of the first with evenly spaced joints, and so can share a dispatch.
std::uint32_t count_copies(std::span<const DrawItem> items, std::uint32_t joint_stride) {
    const DrawItem& first = items.front();
    std::uint32_t count = 1;
    while (count < std::min(gpu::count_of(items), max_copies) && items[count].mesh == first.mesh &&
           items[count].skinning == first.skinning && items[count].weight_shown == first.weight_shown &&
           !first.first_morph && !items[count].first_morph &&
           items[count].first_joint == first.first_joint.value_or(0) + count * joint_stride) {
        ++count;
    }
    return count;
}

} // namespace

Skinner::Skinner(const gpu::Gpu& gpu)
    : gpu_(gpu), bindings_(gpu, {storage, storage, storage, storage, storage, storage, storage},
                           VK_SHADER_STAGE_COMPUTE_BIT, sizeof(Job)) {}

void Skinner::record(VkCommandBuffer commands, const MeshStore& meshes, const DrawList& list) {
    std::size_t vertex_count = 0;
    std::size_t target_count = 0;
    bool needs_rotations = false;
    for (const DrawItem& item : list.items) {
        if (item.is_posed()) {
            vertex_count += meshes.ranges[item.mesh].posed_size();
            target_count += meshes.ranges[item.mesh].mesh->targets.size();
        }
        needs_rotations = needs_rotations || item.skinning == Skinning::dual_quaternion;
    }
    reserve_buffers(vertex_count, list.joints.size(), target_count);
    std::copy(list.joints.begin(), list.joints.end(), joints_.mapped<glm::mat4>().begin());
    bindings_.set(0, meshes.vertices);
    bindings_.set(1, meshes.influence_starts);
    bindings_.set(2, meshes.influences);
    bindings_.set(3, joints_);
    bindings_.set(4, posed_);
    bindings_.set(5, rotations_);
    bindings_.set(6, targets_);
    bindings_.bind(commands);
    if (needs_rotations) {
        extract_rotations(commands, gpu::count_of(list.joints));
    }

    std::uint32_t first_posed = 0;
    std::uint32_t end_target = 0;
    for (std::span<const DrawItem> items = list.items; !items.empty();) {
        const DrawItem& item = items.front();
        if (!item.is_posed()) {
            items = items.subspan(1);
            continue;
        }
        const MeshRange& mesh = meshes.ranges[item.mesh];
        const std::uint32_t first_target = end_target;
        if (item.first_morph) {
            end_target += list_active_targets(mesh, std::span(list.morph_weights).subspan(*item.first_morph),
                                              targets_.mapped<ActiveTarget>().subspan(first_target));
        }
        const std::uint32_t first_joint = item.first_joint.value_or(0);
        const std::uint32_t stride = items.size() > 1 ? items[1].first_joint.value_or(0) - first_joint : 0;
        const std::uint32_t copies = count_copies(items, stride);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_for(item, mesh));
        bindings_.push(commands, Job{mesh.first_vertex, first_posed, first_joint, stride, mesh.vertex_count,
                                     item.weight_shown ? static_cast<std::int32_t>(*item.weight_shown) : -1,
                                     mesh.detail_count, first_target, end_target});
        vkCmdDispatch(commands, groups_for(mesh.vertex_count), copies, 1);
        first_posed += copies * mesh.posed_size();
        items = items.subspan(copies);
    }
    gpu::barrier(commands, gpu::use::computed, gpu::use::vertices);
}

VkPipeline Skinner::pipeline_for(const DrawItem& item, const MeshRange& mesh) {
    const std::array<std::uint32_t, 2> constants{
        item.first_joint ? static_cast<std::uint32_t>(item.skinning) : gpu::count_of(ik::skinning_names),
        mesh.detail_count > 0 || !mesh.mesh->targets.empty() ? VK_TRUE : VK_FALSE};
    gpu::Owned<VkPipeline>& pipeline = pipelines_[constants[0]][constants[1]];
    if (pipeline == VK_NULL_HANDLE) {
        pipeline = gpu::make_compute_pipeline(gpu_, bindings_, embedded::skin_comp, constants);
    }
    return pipeline;
}

void Skinner::reserve_buffers(std::size_t vertex_count, std::size_t joint_count, std::size_t target_count) {
    const std::size_t max_vertices = gpu_.limits().maxStorageBufferRange / sizeof(GpuVertex);
    if (vertex_count > max_vertices) {
        throw Failure("the scene has " + std::to_string(vertex_count) + " skinned vertices, and " + gpu_.name() +
                      " allows " + std::to_string(max_vertices) + "; use a lighter model or a smaller crowd");
    }
    constexpr VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    gpu::reserve(joints_, gpu_, joint_count * sizeof(glm::mat4), usage, gpu::Placement::upload);
    gpu::reserve(rotations_, gpu_, joint_count * sizeof(glm::vec4), usage, gpu::Placement::gpu);
    gpu::reserve(targets_, gpu_, target_count * sizeof(ActiveTarget), usage, gpu::Placement::upload);
    gpu::reserve(posed_, gpu_, vertex_count * sizeof(GpuVertex),
                 usage | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT, gpu::Placement::gpu);
}

void Skinner::extract_rotations(VkCommandBuffer commands, std::uint32_t joint_count) {
    if (rotations_pipeline_ == VK_NULL_HANDLE) {
        rotations_pipeline_ = gpu::make_compute_pipeline(gpu_, bindings_, embedded::turns_comp, {});
    }
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, rotations_pipeline_);
    bindings_.push(commands, joint_count);
    vkCmdDispatch(commands, groups_for(joint_count), 1, 1);
    gpu::barrier(commands, gpu::use::computed, {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT});
}

} // namespace marionette::render
