#pragma once

#include "engine/draw/picture.hpp"
#include "engine/render/hidden_area.hpp"
#include "engine/render/renderer.hpp"

namespace marionette::render {

using EyeAreas = std::array<Visible, 2>;

/// Draws both eyes into two-layer images, such as a swapchain's, in one pass if multiview works. It can keep a copy.
class StereoTarget {
public:
    static constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

    /// If there are `depths`, of two layers too, each frame's depth is kept in one of them.
    StereoTarget(const gpu::Gpu& gpu, Renderer& renderer, std::span<const VkImage> images, Extent size, VkFormat format,
                 std::span<const VkImage> depths = {});

    /// Makes now what the first frames would wait for.
    void warm_up();

    /// Each is left black where it does not overlap what is copied.
    void set_hidden_areas(HiddenTriangles triangles) { hidden_.set(std::move(triangles)); }

    /// Indices of images that are in the colour and depth target layouts, and stay in them.
    struct Output {
        std::size_t image = 0;
        std::size_t depth = 0;
    };

    /// The areas `copied` are kept for `copy`. With `only_copied`, nothing else is drawn.
    void draw(VkCommandBuffer commands, Output output, const std::array<Camera, 2>& eyes, const EyeAreas& copied,
              bool only_copied = false);

    [[nodiscard]] EyeAreas whole_eyes() const;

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
    std::vector<VkImage> depths_;
    VkFormat format_;
    std::array<std::optional<View>, 2> views_; ///< For one eye at a time, and for both; each made when first needed.
    HiddenArea hidden_;
    gpu::Image copy_;
    bool has_copy_ = false;
    gpu::Buffer pixels_;
};

} // namespace marionette::render
