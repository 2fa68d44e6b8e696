#include "engine/simulator/swapchain.hpp"

#include <algorithm>

namespace marionette::simulator {
namespace {

constexpr std::size_t images_per_swapchain = 3;
constexpr std::uint32_t cube_faces = 6;

bool is_static(const XrSwapchainCreateInfo& info) {
    return (info.createFlags & XR_SWAPCHAIN_CREATE_STATIC_IMAGE_BIT) != 0;
}

void check_create_info(const XrSwapchainCreateInfo& info) {
    constexpr XrFlags64 known_flags = XR_SWAPCHAIN_CREATE_PROTECTED_CONTENT_BIT | XR_SWAPCHAIN_CREATE_STATIC_IMAGE_BIT;
    constexpr XrFlags64 known_usages = (XR_SWAPCHAIN_USAGE_MUTABLE_FORMAT_BIT << 1) - 1;
    const std::uint32_t longer_side = std::max(info.width, info.height);
    require((info.createFlags & ~known_flags) == 0 && (info.usageFlags & ~known_usages) == 0);
    require(info.width > 0 && info.height > 0 && longer_side <= max_image_size);
    require(info.arraySize > 0 && info.sampleCount > 0);
    require(info.mipCount > 0 && info.mipCount <= static_cast<std::uint32_t>(std::bit_width(longer_side)));
    require(info.faceCount == 1 || (info.faceCount == cube_faces && info.width == info.height));
    require(info.sampleCount == 1, XR_ERROR_FEATURE_UNSUPPORTED);
}

XrResult xrEnumerateSwapchainFormats(XrSession handle, std::uint32_t capacity, std::uint32_t* count,
                                     std::int64_t* formats) {
    const auto& vulkan = find<Session>(handle).vulkan;
    return write_array(vulkan ? swapchain_formats(*vulkan) : std::vector<std::int64_t>(), capacity, count, formats);
}

XrResult xrCreateSwapchain(XrSession handle, const XrSwapchainCreateInfo* create_info, XrSwapchain* created) {
    auto& session = find<Session>(handle);
    const auto& info = checked(create_info, XR_TYPE_SWAPCHAIN_CREATE_INFO);
    XrSwapchain& swapchain = checked(created);
    check_create_info(info);
    require(session.vulkan != nullptr, XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED);
    swapchain = session.children.emplace_back(std::make_unique<Swapchain>(session, info))->handle<XrSwapchain>();
    return XR_SUCCESS;
}

XrResult xrDestroySwapchain(XrSwapchain handle) {
    return destroy_child<Swapchain>(handle);
}

XrResult xrEnumerateSwapchainImages(XrSwapchain handle, std::uint32_t capacity, std::uint32_t* count,
                                    XrSwapchainImageBaseHeader* output) {
    const std::vector<VkImage>& images = find<Swapchain>(handle).images.all();
    auto image = images.begin();
    for (auto& element :
         output_array(images.size(), capacity, count, reinterpret_cast<XrSwapchainImageVulkanKHR*>(output))) {
        require(element.type == XR_TYPE_SWAPCHAIN_IMAGE_VULKAN_KHR);
        element.image = *image++;
    }
    return XR_SUCCESS;
}

XrResult xrAcquireSwapchainImage(XrSwapchain handle, const XrSwapchainImageAcquireInfo* info, std::uint32_t* output) {
    auto& swapchain = find<Swapchain>(handle);
    check_optional(info, XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO);
    std::uint32_t& index = checked(output);
    const auto count = static_cast<std::uint32_t>(swapchain.images.all().size());
    require(swapchain.acquired.size() < count && (!is_static(swapchain.info) || !swapchain.released),
            XR_ERROR_CALL_ORDER_INVALID);
    swapchain.images.prepare();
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
    swapchain.images.note_release(swapchain.acquired.front());
    swapchain.oldest_waited = false;
    swapchain.released = swapchain.acquired.front();
    swapchain.acquired.pop_front();
    return XR_SUCCESS;
}

} // namespace

Swapchain::Swapchain(Session& owner, const XrSwapchainCreateInfo& create_info)
    : SessionChild(owner), info(create_info),
      images(*owner.vulkan, info, is_static(info) ? 1 : images_per_swapchain, owner.compositor != nullptr) {}

Commands swapchain_commands() {
    return {SIMULATOR_COMMAND(xrEnumerateSwapchainFormats), SIMULATOR_COMMAND(xrCreateSwapchain),
            SIMULATOR_COMMAND(xrDestroySwapchain),          SIMULATOR_COMMAND(xrEnumerateSwapchainImages),
            SIMULATOR_COMMAND(xrAcquireSwapchainImage),     SIMULATOR_COMMAND(xrWaitSwapchainImage),
            SIMULATOR_COMMAND(xrReleaseSwapchainImage)};
}

} // namespace marionette::simulator
