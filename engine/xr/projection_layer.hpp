#pragma once

#include "engine/xr/swapchain.hpp"
#include "engine/xr/tracking.hpp"

namespace marionette::xr {

/// What the eyes are shown: sRGB images, and their depth if the runtime takes it, for a better reprojection.
class ProjectionLayer {
public:
    ProjectionLayer(const Session& session, Extent size, VkFormat depth_format);

    [[nodiscard]] std::span<const VkImage> images() const { return colour_.images(); }
    /// Empty if there is no depth.
    [[nodiscard]] std::span<const VkImage> depth_images() const;
    [[nodiscard]] VkFormat format() const { return format_; }
    [[nodiscard]] Extent size() const { return size_; }

    /// Waits for an image and a depth image, and returns their indices.
    [[nodiscard]] std::pair<std::size_t, std::size_t> acquire();

    /// Call after submitting the drawing. The layer shows the image from `eyes`, and is valid until the next call.
    [[nodiscard]] const XrCompositionLayerProjection& release(const Eyes& eyes);

private:
    Extent size_;
    VkFormat format_;
    Swapchain colour_;
    std::optional<Swapchain> depth_;
    std::array<XrCompositionLayerDepthInfoKHR, 2> depths_{};
    std::array<XrCompositionLayerProjectionView, 2> views_{};
    XrCompositionLayerProjection layer_{};
};

} // namespace marionette::xr
