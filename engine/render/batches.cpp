#include "engine/render/batches.hpp"

#include <algorithm>

namespace marionette::render {
namespace {

constexpr std::uint32_t max_draws = 65'535; // Vulkan's guaranteed limit for one indirect call.
constexpr std::uint32_t draw_size = sizeof(VkDrawIndexedIndirectCommand);

bool share_state(const DrawItem& a, const DrawItem& b) {
    return a.shading == b.shading && a.cameras == b.cameras && a.texture == b.texture &&
           a.first_joint.has_value() == b.first_joint.has_value();
}

} // namespace

void Batches::gather(const DrawList& list, const MeshStore& meshes) {
    batches_.clear();
    draws_.clear();
    batches_.reserve(list.items.capacity()); // These grow only when the list does.
    draws_.reserve(list.items.capacity());
    std::uint32_t next_posed = 0;
    for (std::uint32_t index = 0; index < list.items.size(); ++index) {
        const DrawItem& item = list.items[index];
        if (index == 0 || !share_state(item, list.items[index - 1]) || batches_.back().draw_count == max_draws) {
            batches_.push_back({&item, gpu::count_of(draws_)});
        } else if (!item.first_joint && item.mesh == list.items[index - 1].mesh) {
            ++draws_.back().instanceCount;
            continue;
        }
        const MeshRange& mesh = meshes.ranges[item.mesh];
        const std::uint32_t first_vertex =
            item.first_joint ? std::exchange(next_posed, next_posed + mesh.vertex_count) : mesh.first_vertex;
        draws_.push_back({mesh.index_count, 1, mesh.first_index, static_cast<std::int32_t>(first_vertex), index});
        ++batches_.back().draw_count;
    }
    gpu::reserve(buffer_, gpu_, draws_.capacity() * draw_size, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                 gpu::Placement::upload);
    std::copy(draws_.begin(), draws_.end(), buffer_.mapped<VkDrawIndexedIndirectCommand>().begin());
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
