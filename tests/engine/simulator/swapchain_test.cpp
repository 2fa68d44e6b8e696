#include "tests/engine/simulator/client.hpp"
#include "tests/engine/simulator/screenshot.hpp"

#include <volk.h>

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

namespace marionette {
using namespace protocol;
namespace {

using States = Client::States;

constexpr XrSwapchainCreateInfo stereo_info{.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                            .usageFlags = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT |
                                                          XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT,
                                            .format = VK_FORMAT_B8G8R8A8_SRGB,
                                            .sampleCount = 1,
                                            .width = 64,
                                            .height = 32,
                                            .faceCount = 1,
                                            .arraySize = 2,
                                            .mipCount = 1};
constexpr XrSwapchainImageWaitInfo no_timeout{XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, nullptr, XR_INFINITE_DURATION};

VkBool32 VKAPI_CALL fail_test(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                              VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                              const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
    FAIL_CHECK(data->pMessage);
    return VK_FALSE;
}

void vulkan_ok(VkResult result) {
    REQUIRE(result == VK_SUCCESS);
}

/// A client with a Vulkan 1.0 device under Vulkan's validation layer, made through XR_KHR_vulkan_enable2.
class VulkanClient : public Client {
public:
    explicit VulkanClient(bool validated, const std::string& take = ClientOptions().take,
                          const std::map<std::string, std::string>& variables = {})
        : Client({.take = take,
                  .variables = variables,
                  .extensions = {XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME, XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME},
                  .validated = validated}) {
        create_vulkan_instance();
        create_device();
        CHECK(create_session(&binding) == XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
        XrGraphicsRequirementsVulkan2KHR requirements{XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN2_KHR};
        ok(function<PFN_xrGetVulkanGraphicsRequirements2KHR>("xrGetVulkanGraphicsRequirements2KHR")(instance, system,
                                                                                                    &requirements));
        ok(create_session(&binding));
        if (!validated) {
            CHECK(begin_session() == XR_ERROR_SESSION_NOT_READY);
        }
        poll();
        ok(begin_session());
    }

    /// The layer reports whatever the simulator has left behind on the device.
    ~VulkanClient() {
        CHECK(xrDestroySession(session) == XR_SUCCESS);
        vkDestroyDevice(binding.device, nullptr);
        vkDestroyDebugUtilsMessengerEXT(binding.instance, vulkan_messenger_, nullptr);
        vkDestroyInstance(binding.instance, nullptr);
    }

    /// Moves every layer to TRANSFER_SRC and back, or with a colour to TRANSFER_DST, to be filled. The layer objects
    /// if the image lacks that usage or the layout.
    void use(VkImage image, VkImageAspectFlags aspect, VkImageLayout promised,
             const VkClearColorValue* colour = nullptr) const {
        const VkCommandPoolCreateInfo pool_info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
        VkCommandPool pool = VK_NULL_HANDLE;
        vulkan_ok(vkCreateCommandPool(binding.device, &pool_info, nullptr, &pool));
        const VkCommandBufferAllocateInfo buffer_info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool,
                                                      VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        VkCommandBuffer commands = VK_NULL_HANDLE;
        vulkan_ok(vkAllocateCommandBuffers(binding.device, &buffer_info, &commands));
        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        vulkan_ok(vkBeginCommandBuffer(commands, &begin));
        VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .oldLayout = promised,
                                     .newLayout = colour != nullptr ? VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL
                                                                    : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                     .image = image,
                                     .subresourceRange = {aspect, 0, 1, 0, stereo_info.arraySize}};
        for (int pass = 0; pass < 2; ++pass) {
            vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                                 nullptr, 0, nullptr, 1, &barrier);
            if (colour != nullptr && pass == 0) {
                vkCmdClearColorImage(commands, image, barrier.newLayout, colour, 1, &barrier.subresourceRange);
            }
            std::swap(barrier.oldLayout, barrier.newLayout);
        }
        vulkan_ok(vkEndCommandBuffer(commands));
        VkQueue queue = VK_NULL_HANDLE;
        vkGetDeviceQueue(binding.device, 0, 0, &queue);
        const VkSubmitInfo work{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        vulkan_ok(vkQueueSubmit(queue, 1, &work, VK_NULL_HANDLE));
        vulkan_ok(vkQueueWaitIdle(queue));
        vkDestroyCommandPool(binding.device, pool, nullptr);
    }

    XrGraphicsBindingVulkan2KHR binding{XR_TYPE_GRAPHICS_BINDING_VULKAN2_KHR};

private:
    void create_vulkan_instance() {
        vulkan_ok(volkInitialize());
        const char* layer = "VK_LAYER_KHRONOS_validation";
        const char* extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        const VkInstanceCreateInfo vulkan_info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, nullptr,
                                               uses_validation_layers() ? 1U : 0U,     &layer,  1, &extension};
        const XrVulkanInstanceCreateInfoKHR info{
            XR_TYPE_VULKAN_INSTANCE_CREATE_INFO_KHR, nullptr, system, 0, vkGetInstanceProcAddr, &vulkan_info};
        VkResult result = VK_ERROR_UNKNOWN;
        ok(function<PFN_xrCreateVulkanInstanceKHR>("xrCreateVulkanInstanceKHR")(instance, &info, &binding.instance,
                                                                                &result));
        vulkan_ok(result);
        volkLoadInstance(binding.instance);
        const VkDebugUtilsMessengerCreateInfoEXT messenger{
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity =
                VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType =
                VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = fail_test};
        vulkan_ok(vkCreateDebugUtilsMessengerEXT(binding.instance, &messenger, nullptr, &vulkan_messenger_));
    }

    void create_device() {
        const XrVulkanGraphicsDeviceGetInfoKHR gpu{XR_TYPE_VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR, nullptr, system,
                                                   binding.instance};
        ok(function<PFN_xrGetVulkanGraphicsDevice2KHR>("xrGetVulkanGraphicsDevice2KHR")(instance, &gpu,
                                                                                        &binding.physicalDevice));
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
        const VkDeviceCreateInfo vulkan_info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue};
        const XrVulkanDeviceCreateInfoKHR info{XR_TYPE_VULKAN_DEVICE_CREATE_INFO_KHR,
                                               nullptr,
                                               system,
                                               0,
                                               vkGetInstanceProcAddr,
                                               binding.physicalDevice,
                                               &vulkan_info};
        VkResult result = VK_ERROR_UNKNOWN;
        ok(function<PFN_xrCreateVulkanDeviceKHR>("xrCreateVulkanDeviceKHR")(instance, &info, &binding.device, &result));
        vulkan_ok(result);
    }

    VkDebugUtilsMessengerEXT vulkan_messenger_ = VK_NULL_HANDLE;
};

std::vector<XrSwapchainImageVulkan2KHR> images_of(XrSwapchain swapchain) {
    return marionette::images_of<XrSwapchainImageVulkan2KHR>(swapchain, XR_TYPE_SWAPCHAIN_IMAGE_VULKAN2_KHR);
}

std::array<XrCompositionLayerProjectionView, 2> views_of(XrSwapchain swapchain) {
    XrCompositionLayerProjectionView view{XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                                          nullptr,
                                          identity_pose,
                                          {-1, 1, 1, -1},
                                          {swapchain, {{0, 0}, {64, 32}}, 0}};
    std::array views{view, view};
    views[right].subImage.imageArrayIndex = 1;
    return views;
}

/// With one image released, in that linear colour.
XrSwapchain filled_swapchain(const VulkanClient& client, VkFormat format, const VkClearColorValue& colour,
                             XrSwapchainCreateFlags flags = 0, std::uint32_t samples = 1) {
    XrSwapchainCreateInfo info = stereo_info;
    info.sampleCount = samples;
    info.createFlags = flags;
    info.format = format;
    info.usageFlags = XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT;
    XrSwapchain swapchain = client.create_swapchain(info);
    client.use(images_of(swapchain).at(acquire_and_wait(swapchain)).image, VK_IMAGE_ASPECT_COLOR_BIT,
               VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, &colour);
    ok(xrReleaseSwapchainImage(swapchain, nullptr));
    return swapchain;
}

} // namespace

TEST_CASE("swapchain images come in their attachment layout, with the usage and layers asked for") {
    const VkFormat format = GENERATE(VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_D16_UNORM);
    const bool depth = format == VK_FORMAT_D16_UNORM;
    const VulkanClient client(true);
    std::array<std::int64_t, 16> formats{};
    std::uint32_t count = 0;
    ok(xrEnumerateSwapchainFormats(client.session, formats.size(), &count, formats.data()));
    CHECK(formats[0] == VK_FORMAT_B8G8R8A8_SRGB);

    XrSwapchainCreateInfo info = stereo_info;
    info.format = format;
    info.usageFlags = XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT;
    XrSwapchain swapchain = client.create_swapchain(info);
    const std::vector images = images_of(swapchain);
    for (std::size_t turn = 0; turn <= images.size(); ++turn) {
        client.use(images.at(acquire_and_wait(swapchain)).image,
                   depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                   depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
        ok(xrReleaseSwapchainImage(swapchain, nullptr));
    }
}

TEST_CASE("a session with graphics gains focus after one frame, and comes back on the take's time") {
    VulkanClient client(true, R"({"rate": 10}
                                 {"t": 0.1, "session": "stopped"}
                                 {"t": 2, "session": "focused"})");
    XrSwapchain swapchain = client.create_swapchain(stereo_info);
    const std::array views = views_of(swapchain);
    const XrCompositionLayerProjection layer{XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                                             nullptr,
                                             0,
                                             client.reference_space(XR_REFERENCE_SPACE_TYPE_STAGE),
                                             2,
                                             views.data()};
    const auto show_one_frame = [&] {
        CHECK(client.poll().empty());
        CHECK(client.run_frame() == XR_SESSION_NOT_FOCUSED);
        CHECK(client.poll() ==
              States{XR_SESSION_STATE_SYNCHRONIZED, XR_SESSION_STATE_VISIBLE, XR_SESSION_STATE_FOCUSED});
        CHECK(client.wait_frame().shouldRender == XR_TRUE);
        ok(xrBeginFrame(client.session, nullptr));
        acquire_and_wait(swapchain);
        ok(xrReleaseSwapchainImage(swapchain, nullptr));
        ok(client.end_frame({&layer}));
        CHECK(client.poll().size() == 3);
        ok(xrEndSession(client.session));
        return client.display_time;
    };
    const XrTime start = show_one_frame();
    CHECK(client.poll() == States{XR_SESSION_STATE_IDLE, XR_SESSION_STATE_READY});
    ok(client.begin_session());
    CHECK(show_one_frame() - start == 2'000'000'000);
    CHECK(client.poll() == States{XR_SESSION_STATE_IDLE, XR_SESSION_STATE_EXITING});
}

TEST_CASE("swapchain images are acquired, waited for and released in order") {
    const VulkanClient client(false);
    XrSwapchain swapchain = client.create_swapchain(stereo_info);
    CHECK(xrWaitSwapchainImage(swapchain, &no_timeout) == XR_ERROR_CALL_ORDER_INVALID);
    std::uint32_t index = 0;
    for (std::size_t left_to_acquire = images_of(swapchain).size(); left_to_acquire > 0; --left_to_acquire) {
        ok(xrAcquireSwapchainImage(swapchain, nullptr, &index));
    }
    CHECK(xrAcquireSwapchainImage(swapchain, nullptr, &index) == XR_ERROR_CALL_ORDER_INVALID);
    CHECK(xrReleaseSwapchainImage(swapchain, nullptr) == XR_ERROR_CALL_ORDER_INVALID);
    ok(xrWaitSwapchainImage(swapchain, &no_timeout));
    CHECK(xrWaitSwapchainImage(swapchain, &no_timeout) == XR_ERROR_CALL_ORDER_INVALID);
    ok(xrReleaseSwapchainImage(swapchain, nullptr));
    ok(xrDestroySwapchain(swapchain));

    XrSwapchainCreateInfo info = stereo_info;
    info.createFlags = XR_SWAPCHAIN_CREATE_STATIC_IMAGE_BIT;
    swapchain = client.create_swapchain(info);
    acquire_and_wait(swapchain);
    ok(xrReleaseSwapchainImage(swapchain, nullptr));
    CHECK(xrAcquireSwapchainImage(swapchain, nullptr, &index) == XR_ERROR_CALL_ORDER_INVALID);
}

TEST_CASE("a swapchain that cannot be made is refused") {
    const VulkanClient client(false);
    const auto create_with = [&](auto field, auto value) {
        XrSwapchainCreateInfo info = stereo_info;
        info.*field = value;
        XrSwapchain swapchain = XR_NULL_HANDLE;
        return xrCreateSwapchain(client.session, &info, &swapchain);
    };
    using Info = XrSwapchainCreateInfo;
    CHECK(create_with(&Info::width, 8192) == XR_SUCCESS);
    CHECK(create_with(&Info::width, 8193) == XR_ERROR_VALIDATION_FAILURE);
    CHECK(create_with(&Info::arraySize, 0) == XR_ERROR_VALIDATION_FAILURE);
    CHECK(create_with(&Info::mipCount, 7) == XR_SUCCESS);
    CHECK(create_with(&Info::mipCount, 8) == XR_ERROR_VALIDATION_FAILURE);
    CHECK(create_with(&Info::format, VK_FORMAT_R8_UINT) == XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED);
    CHECK(create_with(&Info::usageFlags, XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) ==
          XR_ERROR_FEATURE_UNSUPPORTED);
    CHECK(create_with(&Info::createFlags, XR_SWAPCHAIN_CREATE_PROTECTED_CONTENT_BIT) == XR_SUCCESS);
    CHECK(create_with(&Info::sampleCount, 4) == XR_SUCCESS);
    CHECK(create_with(&Info::sampleCount, 3) == XR_ERROR_FEATURE_UNSUPPORTED);
}

TEST_CASE("layers are checked, and a frame that is refused stays open") {
    VulkanClient client(false);
    XrSwapchain swapchain = client.create_swapchain(stereo_info);
    XrSpace space = client.reference_space(XR_REFERENCE_SPACE_TYPE_LOCAL);
    std::array views = views_of(swapchain);
    XrCompositionLayerProjection layer{XR_TYPE_COMPOSITION_LAYER_PROJECTION, nullptr, 0, space, 2, views.data()};
    const XrCompositionLayerQuad quad{
        XR_TYPE_COMPOSITION_LAYER_QUAD, nullptr,       0,     space, XR_EYE_VISIBILITY_BOTH,
        views[left].subImage,           identity_pose, {1, 1}};
    const auto end_with = [&](auto& field, auto wrong) {
        const auto original = std::exchange(field, wrong);
        const XrResult result = client.end_frame({&layer});
        field = original;
        return result;
    };
    client.wait_frame();
    ok(xrBeginFrame(client.session, nullptr));
    acquire_and_wait(swapchain);
    CHECK(client.end_frame({&layer}) == XR_ERROR_LAYER_INVALID);
    CHECK(client.end_frame({&quad}) == XR_ERROR_LAYER_INVALID);
    ok(xrReleaseSwapchainImage(swapchain, nullptr));
    CHECK(end_with(views[right].subImage.imageRect.offset.x, 1) == XR_ERROR_SWAPCHAIN_RECT_INVALID);
    CHECK(end_with(views[right].subImage.imageRect.offset.y, -1) == XR_ERROR_SWAPCHAIN_RECT_INVALID);
    CHECK(end_with(views[right].subImage.imageArrayIndex, 2U) == XR_ERROR_VALIDATION_FAILURE);
    CHECK(end_with(views[right].pose, XrPosef{}) == XR_ERROR_POSE_INVALID);
    CHECK(end_with(layer.viewCount, 1U) == XR_ERROR_VALIDATION_FAILURE);
    CHECK(end_with(layer.space, XrSpace{}) == XR_ERROR_HANDLE_INVALID);

    XrSwapchainCreateInfo depth_info = stereo_info;
    depth_info.format = VK_FORMAT_D16_UNORM;
    depth_info.usageFlags = XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    XrSwapchain depths = client.create_swapchain(depth_info);
    XrCompositionLayerDepthInfoKHR depth{
        XR_TYPE_COMPOSITION_LAYER_DEPTH_INFO_KHR, nullptr, views_of(depths)[left].subImage, 0, 1, INFINITY, 0};
    views[left].next = &depth;
    CHECK(client.end_frame({&layer}) == XR_ERROR_LAYER_INVALID);
    acquire_and_wait(depths);
    ok(xrReleaseSwapchainImage(depths, nullptr));
    CHECK(end_with(depth.maxDepth, 2.0F) == XR_ERROR_VALIDATION_FAILURE);
    CHECK(end_with(depth.nearZ, 0.0F) == XR_ERROR_VALIDATION_FAILURE);
    CHECK(end_with(depth.subImage.swapchain, swapchain) == XR_ERROR_LAYER_INVALID);

    std::vector<const void*> sixteen(15, &quad);
    sixteen.push_back(&layer);
    ok(client.end_frame(sixteen));
}

TEST_CASE("layers are composed in order, in linear light, where their geometry puts them") {
    Screenshot screenshot;
    {
        VulkanClient client(true, ClientOptions().take, screenshot.variables());
        XrSpace head = client.reference_space(XR_REFERENCE_SPACE_TYPE_VIEW);
        std::array views = views_of(filled_swapchain(client, VK_FORMAT_R8G8B8A8_SRGB, {{1, 0, 0, 0}}));
        views[left].fov.angleUp = views[right].fov.angleUp = std::atan(0.5F);
        const XrCompositionLayerProjection red{XR_TYPE_COMPOSITION_LAYER_PROJECTION, nullptr, 0, head, 2, views.data()};
        const auto quad = [&](XrSwapchain swapchain, const XrPosef& pose) {
            return XrCompositionLayerQuad{
                XR_TYPE_COMPOSITION_LAYER_QUAD,     nullptr, 0,           head, XR_EYE_VISIBILITY_BOTH,
                views_of(swapchain)[left].subImage, pose,    {0.8F, 0.4F}};
        };
        XrSwapchain blues = filled_swapchain(client, VK_FORMAT_B8G8R8A8_UNORM, {{0, 0, 1, 0.5F}});
        XrCompositionLayerQuad blue = quad(blues, {{0, 0, 0, 1}, {-0.032F, -0.6F, -2}});
        blue.layerFlags =
            XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT | XR_COMPOSITION_LAYER_UNPREMULTIPLIED_ALPHA_BIT;
        blue.eyeVisibility = XR_EYE_VISIBILITY_LEFT;
        const XrCompositionLayerQuad turned_away = quad(blues, {{0, 1, 0, 0}, {0, 0, -1}});
        const XrCompositionLayerQuad secret = quad(filled_swapchain(client, VK_FORMAT_B8G8R8A8_SRGB, {{1, 1, 1, 1}},
                                                                    XR_SWAPCHAIN_CREATE_PROTECTED_CONTENT_BIT),
                                                   {{0, 0, 0, 1}, {0, 0, -1}});
        client.wait_frame();
        ok(xrBeginFrame(client.session, nullptr));
        ok(client.end_frame({&red, &blue, &turned_away, &secret}));
    }
    const auto shows = [&](int x, int y, const glm::ivec3& colour) { return screenshot.shows(x, y, colour); };
    const glm::ivec3 red{255, 0, 0};
    const glm::ivec3 half_of_each{188, 0, 188};
    CHECK((shows(91, 21, {0, 0, 0}) && shows(91, 22, red) && shows(91, 72, red)));
    CHECK(
        (shows(71, 102, red) && shows(72, 102, half_of_each) && shows(111, 102, half_of_each) && shows(112, 102, red)));
    CHECK((shows(91, 91, red) && shows(91, 92, half_of_each) && shows(91, 111, half_of_each) && shows(91, 112, red)));
    CHECK(shows(170 + 78, 102, red));
}

TEST_CASE("each colour format is shown as the same light, with one sample or four") {
    const VkFormat format = GENERATE(VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R16G16B16A16_SFLOAT,
                                     VK_FORMAT_B10G11R11_UFLOAT_PACK32, VK_FORMAT_R32G32B32A32_SFLOAT,
                                     VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_R16G16B16A16_UNORM);
    const std::uint32_t samples = GENERATE(1U, 4U);
    CAPTURE(format, samples);
    Screenshot screenshot;
    {
        VulkanClient client(true, ClientOptions().take, screenshot.variables());
        const std::array views = views_of(filled_swapchain(client, format, {{2, 0.5F, 0.25F, 1}}, 0, samples));
        const XrCompositionLayerProjection layer{XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                                                 nullptr,
                                                 0,
                                                 client.reference_space(XR_REFERENCE_SPACE_TYPE_VIEW),
                                                 2,
                                                 views.data()};
        client.wait_frame();
        ok(xrBeginFrame(client.session, nullptr));
        ok(client.end_frame({&layer}));
    }
    CHECK(screenshot.shows(90, 70, {255, 188, 137})); // By sRGB's formula, with what is over 1 clipped.
    CHECK(screenshot.shows(250, 70, {255, 188, 137}));
}

} // namespace marionette
