#pragma once

#include "engine/gpu/commands.hpp"
#include "engine/gpu/memory.hpp"

#include <marionette/mesh.hpp>

namespace marionette {

/// Ready to be sampled, with mip levels. An empty texture gives one white pixel.
[[nodiscard]] Image upload_texture(const Gpu& gpu, const Texture& texture);

/// Fills each level from the one before, and leaves all ready to be sampled. The first is in use as `first_level`.
void make_mip_levels(VkCommandBuffer commands, const Image& image, const Use& first_level);

} // namespace marionette
