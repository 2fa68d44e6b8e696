#pragma once

#include "engine/xr/session.hpp"

namespace marionette::xr {

/// The runtime's images for both eyes, a layer for each.
class Swapchain {
public:
    Swapchain(const Session& session, Extent size, VkFormat format, XrSwapchainUsageFlags usage);

    [[nodiscard]] std::span<const VkImage> images() const { return images_; }
    [[nodiscard]] XrSwapchainSubImage sub_image(std::size_t side) const;

    /// Waits for an image and returns its index. It is in its target layout, and must be released in that.
    [[nodiscard]] std::size_t acquire();

    /// Call after submitting the drawing.
    void release();

private:
    /// A frame that the runtime refuses part of leaves its image to the next.
    enum class Stage : std::uint8_t { released, acquired, ready };

    Extent size_;
    Owned<XrSwapchain> swapchain_;
    std::vector<VkImage> images_;
    Stage stage_ = Stage::released;
    std::uint32_t index_ = 0;
};

} // namespace marionette::xr
