#pragma once

#include "engine/xr/tracking.hpp"

namespace marionette::xr {

/// The runtime's sRGB images for both eyes, a layer for each.
class Swapchain {
public:
    Swapchain(const Session& session, Extent size);

    [[nodiscard]] std::span<const VkImage> images() const { return images_; }
    [[nodiscard]] VkFormat format() const { return format_; }
    [[nodiscard]] Extent size() const { return size_; }

    /// Waits for an image and returns its index. It is in the colour target layout, and must be released in that.
    [[nodiscard]] std::size_t acquire();

    /// Call after submitting the drawing. The layer shows the image from `eyes`, and is valid until the next call.
    [[nodiscard]] const XrCompositionLayerProjection& release(const Eyes& eyes);

private:
    /// A frame that the runtime refuses part of leaves its image to the next.
    enum class Stage : std::uint8_t { released, acquired, ready };

    Stage stage_ = Stage::released;
    std::uint32_t index_ = 0;
    Extent size_;
    VkFormat format_;
    Owned<XrSwapchain> swapchain_;
    std::vector<VkImage> images_;
    std::array<XrCompositionLayerProjectionView, 2> views_{};
    XrCompositionLayerProjection layer_{};
};

} // namespace marionette::xr
