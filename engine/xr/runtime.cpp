#include "engine/xr/runtime.hpp"

#include "engine/gpu/validation.hpp"
#include "engine/platform/platform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

namespace marionette::xr {
namespace {

constexpr std::array<const char*, 9> optional_extensions{XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME,
                                                         XR_KHR_VISIBILITY_MASK_EXTENSION_NAME,
                                                         XR_EXT_HAND_TRACKING_EXTENSION_NAME,
                                                         XR_EXT_HAND_INTERACTION_EXTENSION_NAME,
                                                         XR_EXT_PALM_POSE_EXTENSION_NAME,
                                                         XR_EXT_LOCAL_FLOOR_EXTENSION_NAME,
                                                         XR_EXT_USER_PRESENCE_EXTENSION_NAME,
                                                         XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME,
                                                         XR_MNDX_XDEV_SPACE_EXTENSION_NAME};

bool offers_extension(std::string_view name) {
    std::uint32_t count = 0;
    if (XR_FAILED(xrEnumerateInstanceExtensionProperties(nullptr, 0, &count, nullptr))) {
        return false; // xrCreateInstance will fail too, and say why.
    }
    std::vector<XrExtensionProperties> offered(count, {XR_TYPE_EXTENSION_PROPERTIES});
    return XR_SUCCEEDED(xrEnumerateInstanceExtensionProperties(nullptr, count, &count, offered.data())) &&
           std::any_of(offered.begin(), offered.end(), [&](const auto& item) { return item.extensionName == name; });
}

std::string why_no_instance(XrResult result) {
    const std::optional<std::string> manifest = platform::environment_variable(protocol::runtime_manifest_variable);
    std::error_code unreadable;
    if (manifest && !std::filesystem::exists(*manifest, unreadable)) {
        return fmt::format("{} names {}, which does not exist", protocol::runtime_manifest_variable, *manifest);
    }
    if (result == XR_ERROR_EXTENSION_NOT_PRESENT) {
        return "the OpenXR runtime lacks " XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME;
    }
    if (manifest) {
        return fmt::format("the OpenXR runtime of {} did not start, with {}", *manifest, name_of(result));
    }
    if (result == XR_ERROR_RUNTIME_UNAVAILABLE) {
        return "no OpenXR runtime is installed and running";
    }
    return fmt::format("the OpenXR runtime did not start, with {}", name_of(result));
}

} // namespace

std::string headset_advice() {
    return fmt::format("connect a headset and start its runtime ({}), or use --xr simulator",
                       platform::advice.headset_runtimes);
}

Result<Runtime> Runtime::connect(bool needs_images) {
    return open(needs_images ? Vulkan::needed : Vulkan::preferred);
}

Result<Runtime> Runtime::open(Vulkan vulkan) {
    Runtime runtime;
    // The loader and the runtime are very verbose when there is no headset. XR_LOADER_DEBUG keeps their output.
    std::optional<platform::MutedStandardError> quiet;
    if (!platform::environment_variable("XR_LOADER_DEBUG")) {
        quiet.emplace();
    }
    if (const Status created = runtime.create_instance(vulkan); !created) {
        return created.error();
    }
    if (const Status found = runtime.find_headset(); !found) {
        return found.error();
    }
    return runtime;
}

Runtime Runtime::connect_to_simulator(const protocol::SimulatorSetup& setup, bool needs_images) {
    protocol::select_simulator(setup);
    Result<Runtime> runtime = open(needs_images ? Vulkan::needed : Vulkan::avoided);
    if (!runtime) {
        throw Failure(
            fmt::format("cannot start the simulator: {}; XR_LOADER_DEBUG=error shows more", runtime.error().message));
    }
    return std::move(*runtime);
}

Status Runtime::create_instance(Vulkan vulkan) {
    // Requesting a missing extension is deliberate: the failure unloads the runtime, which a fallback needs.
    uses_graphics_ = vulkan == Vulkan::needed ||
                     (vulkan == Vulkan::preferred && offers_extension(XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME)) ||
                     !offers_extension(XR_MND_HEADLESS_EXTENSION_NAME);
    extensions_ = {uses_graphics_ ? XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME : XR_MND_HEADLESS_EXTENSION_NAME};
    const bool validate = gpu::validation_wanted();
    if (validate) {
        validation_log_ = std::make_unique<ValidationLog>();
    }
    std::ranges::copy_if(optional_extensions, std::back_inserter(extensions_), [&](const char* extension) {
        return offers_extension(extension) && !(validate && validation_log_->would_reject(extension));
    });
    tracks_hands_ = has(XR_EXT_HAND_TRACKING_EXTENSION_NAME);
    const XrInstanceCreateInfo info{.type = XR_TYPE_INSTANCE_CREATE_INFO,
                                    .applicationInfo = {"Marionette", 1, "Marionette", 1, XR_MAKE_VERSION(1, 0, 0)},
                                    .enabledApiLayerCount = validate ? 1U : 0U,
                                    .enabledApiLayerNames = &validation_layer,
                                    .enabledExtensionCount = gpu::count_of(extensions_),
                                    .enabledExtensionNames = extensions_.data()};
    XrInstance instance = XR_NULL_HANDLE;
    if (const XrResult result = xrCreateInstance(&info, &instance); XR_FAILED(result)) {
        return Error{why_no_instance(result)};
    }
    instance_ = {instance, xrDestroyInstance};
    XrInstanceProperties properties{XR_TYPE_INSTANCE_PROPERTIES};
    check(xrGetInstanceProperties(instance, &properties), "name the runtime");
    name_ = properties.runtimeName;
    const XrVersion version = properties.runtimeVersion;
    version_ = fmt::format("{}.{}.{}", XR_VERSION_MAJOR(version), XR_VERSION_MINOR(version), XR_VERSION_PATCH(version));
    return success;
}

Status Runtime::find_headset() {
    const XrSystemGetInfo wanted{.type = XR_TYPE_SYSTEM_GET_INFO, .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    if (XR_FAILED(xrGetSystem(*this, &wanted, &system_))) {
        return Error{fmt::format("{} finds no headset", name_)};
    }
    XrSystemHandTrackingPropertiesEXT hands{XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT};
    XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, tracks_hands_ ? &hands : nullptr};
    check(xrGetSystemProperties(*this, system_, &properties), "name the headset");
    headset_name_ = properties.systemName;
    tracks_hands_ = hands.supportsHandTracking == XR_TRUE;
    return success;
}

bool Runtime::has(std::string_view extension) const {
    return std::find(extensions_.begin(), extensions_.end(), extension) != extensions_.end();
}

XrViewConfigurationView Runtime::eye_configuration() const {
    const auto eyes =
        list_of(XrViewConfigurationView{XR_TYPE_VIEW_CONFIGURATION_VIEW}, "describe the eyes",
                xrEnumerateViewConfigurationViews, instance_.get(), system_, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO);
    return eyes.at(0);
}

XrEnvironmentBlendMode Runtime::blend_mode() const {
    const auto modes =
        list_of(XR_ENVIRONMENT_BLEND_MODE_OPAQUE, "list the blend modes", xrEnumerateEnvironmentBlendModes,
                instance_.get(), system_, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO);
    const auto opaque = std::find(modes.begin(), modes.end(), XR_ENVIRONMENT_BLEND_MODE_OPAQUE);
    return opaque != modes.end() ? *opaque : modes.at(0);
}

} // namespace marionette::xr
