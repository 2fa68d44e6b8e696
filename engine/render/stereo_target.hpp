#pragma once

#include "engine/draw/picture.hpp"
#include "engine/render/renderer.hpp"

namespace marionette::render {

using EyeAreas = std::array<Visible, 2>;

/// Draws both eyes into two-layer images, such as a swapchain's, in one pass if multiview works. It can keep a copy.
class StereoTarget {
public:
    StereoTarget(const gpu::Gpu& gpu, Renderer& renderer, std::span<const VkImage> images, Extent size,
                 VkFormat format);

    /// The image must be in the colour target layout, and stays in it. With `only`, just those areas are drawn.
    void draw(VkCommandBuffer commands, std::size_t image, const std::array<Camera, 2>& eyes, bool keep_copy,
              const std::optional<EyeAreas>& only = {});

    /// The last copy kept, as UNORM in the copy source layout; null if there is none yet.
    [[nodiscard]] const gpu::Image* copy() const { return has_copy_ ? &copy_ : nullptr; }

    /// The copy with the eyes side by side, valid until the next call. Waits for the GPU.
    [[nodiscard]] std::optional<Picture> read_copy();

private:
    [[nodiscard]] const View& view(std::uint32_t eyes_at_once);
    void keep(VkCommandBuffer commands, VkImage image, const EyeAreas& areas);

    const gpu::Gpu& gpu_;
    Renderer& renderer_;
    std::vector<VkImage> images_;
    VkFormat format_;
    std::array<std::optional<View>, 2> views_; ///< For one eye at a time, and for both; each made when first needed.
    gpu::Image copy_;
    bool has_copy_ = false;
    gpu::Buffer pixels_;
};

} // namespace marionette::render
