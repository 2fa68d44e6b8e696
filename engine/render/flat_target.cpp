#include "engine/render/flat_target.hpp"

#include <string_view>

namespace marionette::render {
namespace {

constexpr VkFormat format = VK_FORMAT_B8G8R8A8_SRGB;

template <typename Plain>
void hash_combine(std::size_t& hash, const Plain& value) {
    hash = hash * 31 + std::hash<std::string_view>()({reinterpret_cast<const char*>(&value), sizeof value});
}

} // namespace

FlatTarget::FlatTarget(const gpu::Gpu& gpu, const MeshLibrary& meshes, ImFontAtlas& fonts)
    : gpu_(gpu), meshes_(meshes), no_panel_(gpu, {8, 8}, fonts), renderer_(gpu, meshes, quality_for(gpu), no_panel_),
      view_(renderer_.make_view(format, 1, seen_by::third_person)),
      overlay_pass_(gpu, {.colour = gpu::as_unorm(format), .load = VK_ATTACHMENT_LOAD_OP_LOAD}),
      painter_(gpu, overlay_pass_, fonts), commands_(gpu) {}

FlatTarget::~FlatTarget() {
    vkDeviceWaitIdle(gpu_);
}

std::size_t FlatTarget::hash_of(const Shot& shot) const {
    std::size_t hash = meshes_.revision();
    if (shot.list != nullptr) {
        hash_combine(hash, shot.camera);
        hash_combine(hash, shot.area);
        hash_combine(hash, shot.orthographic_distance.value_or(0));
        for (const DrawItem& item : shot.list->items) {
            hash_combine(hash, item.world_from_mesh);
            hash_combine(hash, item.colour);
            hash_combine(hash, std::array{item.mesh, static_cast<std::uint32_t>(item.shading),
                                          item.weight_shown.value_or(~0U), item.material.value_or(~0U)});
        }
        for (const glm::mat4& joint : shot.list->joints) {
            hash_combine(hash, joint);
        }
        for (const float weight : shot.list->morph_weights) {
            hash_combine(hash, weight);
        }
    }
    return hash;
}

void FlatTarget::resize(Extent size) {
    gpu::Image canvas = gpu::make_canvas(gpu_, size, format);
    view_.pass.attach(canvas);
    overlay_pass_.attach(canvas);
    canvas_ = std::move(canvas);
}

bool FlatTarget::draw(Extent size, const Shot& shot, const ImDrawData& overlay) {
    const bool overlay_changed = painter_.store(overlay);
    const std::size_t scene = hash_of(shot);
    if (std::exchange(drawn_, scene) == scene && !overlay_changed && size == picture_.size) {
        return false;
    }
    if (size != picture_.size) {
        resize(size);
    }
    VkCommandBuffer commands = commands_.begin();
    gpu::barrier(commands, canvas_, gpu::use::discarded, gpu::use::colour_target);
    if (shot.list != nullptr && !shot.list->items.empty()) {
        const Visible visible{shot.area};
        renderer_.prepare(commands, *shot.list);
        renderer_.draw(commands, view_, 0, std::span(&shot.camera, 1), &visible, {}, shot.orthographic_distance);
        gpu::barrier(commands, canvas_, gpu::use::colour_target, gpu::use::colour_target);
    }
    painter_.draw(commands, overlay);

    writing_ = 1 - writing_;
    picture_ = {size, gpu::read_back(gpu_, commands, canvas_, size, pixels_[writing_]), true};
    commands_.submit();
    commands_.wait();
    return true;
}

} // namespace marionette::render
