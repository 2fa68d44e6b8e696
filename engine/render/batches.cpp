#include "engine/render/batches.hpp"

#include "engine/render/material_features.hpp"

#include <algorithm>

namespace marionette::render {
namespace {

constexpr std::uint32_t max_draws = 65'535; // Vulkan's guaranteed limit for one indirect call.
constexpr std::uint32_t draw_size = sizeof(VkDrawIndexedIndirectCommand);

/// glTF turns a mesh inside out if its node is mirrored. A skinned one has no node, so its first joint stands in.
bool is_mirrored(const DrawItem& item, const DrawList& list) {
    const float skin = item.first_joint ? glm::determinant(glm::mat3(list.joints[*item.first_joint])) : 1;
    return skin * glm::determinant(glm::mat3(item.world_from_mesh)) < 0;
}

Batch batch_for(const DrawItem& item, const DrawList& list, const MeshRange& mesh, const MaterialStore& materials) {
    Batch batch{.first_item = &item, .details_offset = mesh.detail_count * sizeof(GpuVertex)};
    if (item.material && item.shading == Shading::model) {
        batch.material = &materials[*item.material];
        batch.features = batch.material->features | (mesh.detail_count > 0 ? feature::details : 0) |
                         (mesh.mesh->tangents.empty() ? 0 : feature::tangents);
        batch.mirrored = is_mirrored(item, list);
    }
    return batch;
}

/// A blended material's items are sorted one by one.
bool share_state(const Batch& a, const Batch& b) {
    const auto state = [](const Batch& batch) {
        const DrawItem& item = *batch.first_item;
        return std::tuple(item.shading, item.cameras, item.is_posed(), batch.material, batch.features, batch.mirrored,
                          batch.details_offset);
    };
    return state(a) == state(b) && (a.features & feature::blended) == 0;
}

bool is_transparent(const Batch& batch) {
    const Shading shading = batch.first_item->shading;
    return (batch.features & feature::blended) != 0 || shading == Shading::panel || shading == Shading::ghost ||
           shading == Shading::contact;
}

/// Contact shadows come first, then materials in the order of MToon's render queue, then panels and ghosts.
int queue_of(const Batch& batch) {
    if (batch.material == nullptr) {
        return batch.first_item->shading == Shading::contact ? -100 : 100;
    }
    const std::optional<MToon>& toon = batch.material->asset->material.mtoon;
    return toon ? toon->queue_offset - (toon->writes_depth ? 50 : 0) : 0;
}

GpuInstanceData instance_of(const DrawItem& item, const Batch& batch) {
    const float last = batch.material == nullptr ? item.glow : batch.mirrored ? -1.0F : 1.0F;
    return {item.world_from_mesh, item.shading == Shading::panel ? item.panel_part : glm::vec4(item.colour, last)};
}

} // namespace

void Batches::gather(const DrawList& list, const MeshStore& meshes, const MaterialStore& materials) {
    const std::size_t room = list.items.capacity(); // So that these grow only when the list does.
    opaque_.clear();
    transparent_.clear();
    draws_.clear();
    opaque_.reserve(room);
    transparent_.reserve(room);
    draws_.reserve(room);
    gpu::reserve(instances_, gpu_, room * sizeof(GpuInstanceData), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                 gpu::Placement::upload);
    std::uint32_t next_posed = 0;
    Batch* open = nullptr;
    for (std::uint32_t index = 0; index < list.items.size(); ++index) {
        const DrawItem& item = list.items[index];
        const MeshRange& mesh = meshes.ranges[item.mesh];
        const Batch batch = batch_for(item, list, mesh, materials);
        instances_.mapped<GpuInstanceData>()[index] = instance_of(item, batch);
        if (open == nullptr || !share_state(batch, *open) || open->draw_count == max_draws) {
            open = &(is_transparent(batch) ? transparent_ : opaque_).emplace_back(batch);
            open->first_draw = gpu::count_of(draws_);
        } else if (!item.is_posed() && item.mesh == list.items[index - 1].mesh) {
            ++draws_.back().instanceCount;
            continue;
        }
        const std::uint32_t first_vertex =
            item.is_posed() ? std::exchange(next_posed, next_posed + mesh.posed_size()) : mesh.first_vertex;
        draws_.push_back({mesh.index_count, 1, mesh.first_index, static_cast<std::int32_t>(first_vertex), index});
        ++open->draw_count;
    }
    gpu::reserve(buffer_, gpu_, draws_.capacity() * draw_size, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                 gpu::Placement::upload);
    std::copy(draws_.begin(), draws_.end(), buffer_.mapped<VkDrawIndexedIndirectCommand>().begin());
}

std::span<const Batch> Batches::transparent(const glm::vec3& eye) {
    std::ranges::sort(transparent_, {}, [&](const Batch& batch) {
        const float distance = batch.material != nullptr ? glm::distance(batch.first_item->centre, eye) : 0;
        return std::tuple(queue_of(batch), std::isnan(distance) ? 0 : -distance, batch.first_draw);
    });
    return transparent_;
}

void Batches::draw(VkCommandBuffer commands, const Batch& batch) const {
    if (batch.draw_count > 1 && gpu_.has_multi_draw()) {
        vkCmdDrawIndexedIndirect(commands, buffer_, batch.first_draw * draw_size, batch.draw_count, draw_size);
        return;
    }
    for (const VkDrawIndexedIndirectCommand& one : std::span(draws_).subspan(batch.first_draw, batch.draw_count)) {
        vkCmdDrawIndexed(commands, one.indexCount, one.instanceCount, one.firstIndex, one.vertexOffset,
                         one.firstInstance);
    }
}

} // namespace marionette::render
