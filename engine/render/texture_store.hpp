#pragma once

#include "engine/gpu/commands.hpp"
#include "engine/gpu/memory.hpp"

#include <marionette/mesh.hpp>

namespace marionette::render {

/// Ready to be sampled, with mip levels. An empty texture gives one white pixel.
[[nodiscard]] gpu::Image upload_texture(const gpu::Gpu& gpu, const Texture& texture);

/// Generates the mip chain, and leaves all levels ready for sampling. `first_level` is level 0's current use.
void make_mip_levels(VkCommandBuffer commands, const gpu::Image& image, const gpu::Use& first_level);

} // namespace marionette::render
