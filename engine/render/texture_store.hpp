#pragma once

#include "engine/draw/mesh_library.hpp"
#include "engine/gpu/commands.hpp"
#include "engine/gpu/memory.hpp"

namespace marionette::render {

/// A blank image, and its pixels in memory that the GPU can copy from.
struct StagedImage {
    gpu::Buffer staging;
    gpu::Image image;
};

/// The slow part of an upload. Any thread may do it. An empty texture gives one white pixel.
[[nodiscard]] StagedImage stage_texture(const gpu::Gpu& gpu, const TextureAsset& asset);

/// Leaves the image ready for sampling, with its mip levels. `staged` must last until the GPU has run the commands.
void record_upload(VkCommandBuffer commands, const StagedImage& staged);

/// Stages, uploads and waits.
[[nodiscard]] gpu::Image upload_image(const gpu::Gpu& gpu, std::span<const std::uint8_t> pixels, Extent size,
                                      VkFormat format, std::uint32_t levels);

/// Generates the mip chain, and leaves all levels ready for sampling. `first_level` is level 0's current use.
void make_mip_levels(VkCommandBuffer commands, const gpu::Image& image, const gpu::Use& first_level);

} // namespace marionette::render
