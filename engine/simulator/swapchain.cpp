#include "engine/simulator/swapchain.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace marionette::simulator {
namespace {

constexpr std::uint32_t images_per_swapchain = 3;

bool is_static(const XrSwapchainCreateInfo& info) {
    return (info.createFlags & XR_SWAPCHAIN_CREATE_STATIC_IMAGE_BIT) != 0;
}

void check_create_info(const XrSwapchainCreateInfo& info) {
    constexpr XrFlags64 known_flags = XR_SWAPCHAIN_CREATE_PROTECTED_CONTENT_BIT | XR_SWAPCHAIN_CREATE_STATIC_IMAGE_BIT;
    constexpr XrFlags64 known_usages = (XR_SWAPCHAIN_USAGE_INPUT_ATTACHMENT_BIT_KHR << 1) - 1;
    const std::uint32_t longer_side = std::max(info.width, info.height);
    require((info.createFlags & ~known_flags) == 0 && (info.usageFlags & ~known_usages) == 0);
    require(info.width > 0 && info.height > 0);
    if (longer_side > max_image_size) {
        refuse(XR_ERROR_VALIDATION_FAILURE,
               fmt::format("images of {}x{} pixels; the most is {} each way", info.width, info.height, max_image_size));
    }
    require(info.arraySize > 0 && info.sampleCount > 0);
    require(info.mipCount > 0 && info.mipCount <= static_cast<std::uint32_t>(std::bit_width(longer_side)));
    require(info.faceCount == 1 || (info.faceCount == cube_faces && info.width == info.height));
    if (info.sampleCount > 1 && (info.mipCount > 1 || info.faceCount > 1 || !std::has_single_bit(info.sampleCount))) {
        refuse_images(info);
    }
}

std::vector<std::int64_t> formats_of(const Session& session) {
    return session.graphics ? session.graphics->formats() : std::vector<std::int64_t>();
}

XrResult xrEnumerateSwapchainFormats(XrSession handle, std::uint32_t capacity, std::uint32_t* count,
                                     std::int64_t* formats) {
    return write_array(formats_of(find<Session>(handle)), capacity, count, formats);
}

XrResult xrCreateSwapchain(XrSession handle, const XrSwapchainCreateInfo* create_info, XrSwapchain* created) {
    auto& session = find<Session>(handle);
    const auto& info = checked(create_info, XR_TYPE_SWAPCHAIN_CREATE_INFO);
    XrSwapchain& swapchain = checked(created);
    check_create_info(info);
    if (std::ranges::count(formats_of(session), info.format) == 0) {
        refuse(XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED,
               session.graphics
                   ? fmt::format("images of format {0} ({0:#x}), which xrEnumerateSwapchainFormats does not list",
                                 info.format)
                   : "images in a headless session");
    }
    swapchain = session.children.emplace_back(std::make_unique<Swapchain>(session, info))->handle<XrSwapchain>();
    return XR_SUCCESS;
}

XrResult xrDestroySwapchain(XrSwapchain handle) {
    return destroy_child<Swapchain>(handle);
}

XrResult xrEnumerateSwapchainImages(XrSwapchain handle, std::uint32_t capacity, std::uint32_t* count,
                                    XrSwapchainImageBaseHeader* output) {
    find<Swapchain>(handle).images->enumerate(capacity, count, output);
    return XR_SUCCESS;
}

XrResult xrAcquireSwapchainImage(XrSwapchain handle, const XrSwapchainImageAcquireInfo* info, std::uint32_t* output) {
    auto& swapchain = find<Swapchain>(handle);
    check_optional(info, XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO);
    std::uint32_t& index = checked(output);
    const std::uint32_t count = swapchain.image_count;
    require(swapchain.acquired.size() < count && (!is_static(swapchain.info) || !swapchain.released),
            XR_ERROR_CALL_ORDER_INVALID);
    swapchain.images->note_acquire();
    index = swapchain.acquired.emplace_back(swapchain.next_image);
    swapchain.next_image = (index + 1) % count;
    return XR_SUCCESS;
}

/// The simulator is done with an image when xrEndFrame returns, so each is ready at once.
XrResult xrWaitSwapchainImage(XrSwapchain handle, const XrSwapchainImageWaitInfo* info) {
    auto& swapchain = find<Swapchain>(handle);
    checked(info, XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO);
    require(!swapchain.acquired.empty() && !swapchain.oldest_waited, XR_ERROR_CALL_ORDER_INVALID);
    swapchain.oldest_waited = true;
    return XR_SUCCESS;
}

XrResult xrReleaseSwapchainImage(XrSwapchain handle, const XrSwapchainImageReleaseInfo* info) {
    auto& swapchain = find<Swapchain>(handle);
    check_optional(info, XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO);
    require(swapchain.oldest_waited, XR_ERROR_CALL_ORDER_INVALID);
    swapchain.images->note_release(swapchain.acquired.front());
    swapchain.oldest_waited = false;
    swapchain.released = swapchain.acquired.front();
    swapchain.acquired.pop_front();
    return XR_SUCCESS;
}

} // namespace

Swapchain::Swapchain(Session& owner, const XrSwapchainCreateInfo& create_info)
    : SessionChild(owner), info(create_info), image_count(is_static(info) ? 1 : images_per_swapchain),
      images(owner.graphics->make_images(info, image_count, owner.compositor != nullptr)) {}

void refuse_images(const XrSwapchainCreateInfo& info) {
    refuse(XR_ERROR_FEATURE_UNSUPPORTED,
           fmt::format("images that the device cannot make: format {}, {}x{} pixels, sampleCount {}, arraySize {}, "
                       "faceCount {}, mipCount {}, usageFlags {:#x}",
                       info.format, info.width, info.height, info.sampleCount, info.arraySize, info.faceCount,
                       info.mipCount, info.usageFlags));
}

Commands swapchain_commands() {
    return {SIMULATOR_COMMAND(xrEnumerateSwapchainFormats), SIMULATOR_COMMAND(xrCreateSwapchain),
            SIMULATOR_COMMAND(xrDestroySwapchain),          SIMULATOR_COMMAND(xrEnumerateSwapchainImages),
            SIMULATOR_COMMAND(xrAcquireSwapchainImage),     SIMULATOR_COMMAND(xrWaitSwapchainImage),
            SIMULATOR_COMMAND(xrReleaseSwapchainImage)};
}

} // namespace marionette::simulator
