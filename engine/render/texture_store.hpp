#pragma once

#include "engine/gpu/commands.hpp"
#include "engine/gpu/memory.hpp"

#include <marionette/mesh.hpp>

namespace marionette::render {

/// Both leave the image ready for sampling, with its mip levels. An empty texture gives one white pixel.
[[nodiscard]] gpu::Image upload_texture(const gpu::Gpu& gpu, const Texture& texture);

[[nodiscard]] gpu::Image upload_image(const gpu::Gpu& gpu, std::span<const std::uint8_t> pixels, Extent size,
                                      VkFormat format, std::uint32_t levels);

/// Generates the mip chain, and leaves all levels ready for sampling. `first_level` is level 0's current use.
void make_mip_levels(VkCommandBuffer commands, const gpu::Image& image, const gpu::Use& first_level);

} // namespace marionette::render
