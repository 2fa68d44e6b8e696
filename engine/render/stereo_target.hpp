#pragma once

#include "engine/draw/picture.hpp"
#include "engine/render/renderer.hpp"

namespace marionette::render {

using EyeAreas = std::array<Visible, 2>;

/// Draws both eyes into two-layer images, such as a swapchain's, and can keep a copy of its own. It takes one pass
/// wherever multiview works.
class StereoTarget {
public:
    StereoTarget(const gpu::Gpu& gpu, Renderer& renderer, std::span<const VkImage> images, Extent size,
                 VkFormat format);

    /// The image must be in use as a colour target, and is left so. With `only`, the rest of it is not drawn.
    void draw(VkCommandBuffer commands, std::size_t image, const std::array<Camera, 2>& eyes, bool keep_copy,
              const std::optional<EyeAreas>& only = {});

    /// The eyes as last kept, undecoded and in use as a copy source; null before that.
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
