#include "engine/xr/projection_layer.hpp"

#include <algorithm>

namespace marionette::xr {
namespace {

std::vector<std::int64_t> offered_formats(XrSession session) {
    return list_of(std::int64_t{}, "list the image formats", xrEnumerateSwapchainFormats, session);
}

VkFormat choose_format(XrSession session) {
    for (const std::int64_t format : offered_formats(session)) {
        if (format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB) {
            return static_cast<VkFormat>(format);
        }
    }
    throw Failure("the OpenXR runtime offers no 8-bit sRGB image format");
}

} // namespace

ProjectionLayer::ProjectionLayer(const Session& session, Extent size, VkFormat depth_format)
    : size_(size), format_(choose_format(session)),
      colour_(session, size, format_, XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT) {
    if (session.runtime().has(XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME) &&
        std::ranges::count(offered_formats(session), depth_format) > 0) {
        attempt("the runtime gets no depth",
                [&] { depth_.emplace(session, size, depth_format, XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT); });
    }
}

std::span<const VkImage> ProjectionLayer::depth_images() const {
    return depth_ ? depth_->images() : std::span<const VkImage>();
}

std::pair<std::size_t, std::size_t> ProjectionLayer::acquire() {
    return {colour_.acquire(), depth_ ? depth_->acquire() : 0};
}

const XrCompositionLayerProjection& ProjectionLayer::release(const Eyes& eyes) {
    colour_.release();
    if (depth_) {
        depth_->release();
    }
    for (const std::size_t side : both_sides) {
        if (depth_) {
            depths_[side] = {XR_TYPE_COMPOSITION_LAYER_DEPTH_INFO_KHR,
                             nullptr,
                             depth_->sub_image(side),
                             0,
                             1,
                             static_cast<float>(near_m),
                             static_cast<float>(far_m)};
        }
        views_[side] = {XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW, depth_ ? &depths_[side] : nullptr,
                        eyes.views[side].pose, eyes.views[side].fov, colour_.sub_image(side)};
    }
    layer_ = {.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION,
              .space = eyes.space,
              .viewCount = gpu::count_of(views_),
              .views = views_.data()};
    return layer_;
}

} // namespace marionette::xr
