#include "engine/render/gpu_library.hpp"

#include "engine/render/texture_store.hpp"

#include <algorithm>

namespace marionette::render {

GpuLibrary::GpuLibrary(const gpu::Gpu& gpu, const MeshLibrary& library, MakeBindings make_bindings)
    : gpu_(gpu), library_(library), make_bindings_(std::move(make_bindings)),
      sampler_(gpu::make_sampler(gpu, VK_SAMPLER_ADDRESS_MODE_REPEAT)) {}

void GpuLibrary::update(VkCommandBuffer /*commands*/, const DrawList& /*list*/) {
    if (std::exchange(revision_, library_.revision()) == library_.revision()) {
        return;
    }
    meshes_ = upload_meshes(gpu_, library_);
    textures_.clear();
    const auto add = [&](const Texture& texture) {
        gpu::Image image = upload_texture(gpu_, texture);
        gpu::Bindings bindings = make_bindings_(image.view(), sampler_);
        textures_.push_back({std::move(image), std::move(bindings)});
    };
    std::for_each(library_.textures().begin(), library_.textures().end(), add);
    add({});
}

const gpu::Bindings& GpuLibrary::bindings(std::optional<TextureId> texture) const {
    return textures_[texture.value_or(gpu::count_of(textures_) - 1)].bindings;
}

} // namespace marionette::render
