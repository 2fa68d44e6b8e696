// How the loader finds the commands.

#include "engine/simulator/entry.hpp"

#include "engine/simulator/instance.hpp"
#include "engine/simulator/system_extensions.hpp"

#include <algorithm>

namespace marionette::simulator {
namespace {

// The loader's interface, version 1. OpenXR's headers declare it only from 1.0.33.
constexpr std::uint32_t interface_version = 1;
constexpr XrVersion api_version = XR_MAKE_VERSION(1, 1, 41); // A loader for 1.0 checks only the major version.

struct NegotiationHeader {
    std::uint32_t type;
    std::uint32_t version;
    std::size_t size;
};

struct LoaderInfo {
    static constexpr std::uint32_t type = 1;
    NegotiationHeader header;
    std::uint32_t min_interface_version;
    std::uint32_t max_interface_version;
    XrVersion min_api_version;
    XrVersion max_api_version;
};

struct RuntimeRequest {
    static constexpr std::uint32_t type = 3;
    NegotiationHeader header;
    std::uint32_t interface_version;
    XrVersion api_version;
    PFN_xrGetInstanceProcAddr get_instance_proc_addr;
};

static_assert(sizeof(void*) != 8 || (sizeof(LoaderInfo) == 40 && sizeof(RuntimeRequest) == 40));

template <typename T>
bool is_well_formed(const T* structure) {
    return structure != nullptr && structure->header.type == T::type && structure->header.version == 1 &&
           structure->header.size == sizeof(T);
}

XrResult xrGetInstanceProcAddr(XrInstance handle, const char* name, PFN_xrVoidFunction* function) {
    const Commands& commands = all_commands();
    checked(function) = nullptr;
    const std::string_view wanted = &checked(name);
    const bool needs_no_instance = wanted == "xrCreateInstance" || wanted == "xrEnumerateInstanceExtensionProperties";
    const Instance* instance =
        handle == XR_NULL_HANDLE && needs_no_instance ? nullptr : &find_even_if_lost<Instance>(handle);
    const auto command = std::ranges::find(commands, wanted, &Command::name);
    if (command == commands.end() ||
        (instance != nullptr && !command->extension.empty() && !instance->has_extension(command->extension))) {
        return XR_ERROR_FUNCTION_UNSUPPORTED;
    }
    *function = is_lacking(wanted) && wanted != "xrDestroyInstance" ? command->failing : command->function;
    return XR_SUCCESS;
}

} // namespace

const Commands& all_commands() {
    static const Commands commands =
        joined({Commands{SIMULATOR_COMMAND(xrGetInstanceProcAddr)}, actions_commands(), automation_commands(),
                frames_commands(), hand_tracking_commands(), haptics_commands(), headset_commands(), input_commands(),
                instance_commands(), opengl_setup_commands(), refresh_rate_commands(), session_commands(),
                spaces_commands(), swapchain_commands(), system_commands(), trackers_commands(),
                visibility_mask_commands(), vulkan_setup_commands()});
    return commands;
}

XrResult negotiate_with_loader(const void* loader_info, void* runtime_request) {
    const auto* loader = static_cast<const LoaderInfo*>(loader_info);
    auto* request = static_cast<RuntimeRequest*>(runtime_request);
    if (!is_well_formed(loader) || !is_well_formed(request) || loader->min_interface_version > interface_version ||
        loader->max_interface_version < interface_version || loader->min_api_version > api_version ||
        loader->max_api_version < XR_MAKE_VERSION(1, 0, 0)) {
        return XR_ERROR_INITIALIZATION_FAILED;
    }
    request->interface_version = interface_version;
    request->api_version = api_version;
    request->get_instance_proc_addr = guarded<xrGetInstanceProcAddr>;
    return XR_SUCCESS;
}

} // namespace marionette::simulator
