#include "engine/simulator/instance.hpp"

#include "engine/formats/take/take_sharing.hpp"
#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"
#include "engine/simulator/enum_names.hpp"
#include "engine/simulator/graphics/graphics.hpp"
#include "engine/simulator/protocol/simulator_setup.hpp"
#include "engine/simulator/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace marionette::simulator {
namespace {

Instance* live_instance = nullptr;

/// The previous instance's world, if the next is to go on with it.
std::unique_ptr<World> unfinished_world;

std::unique_ptr<World> next_world() {
    std::unique_ptr<World> world = std::move(unfinished_world);
    return world && world->settings == settings_in_environment() ? std::move(world) : make_world_from_environment();
}

/// So that `marionette simulate` does not guess at a cause that has been given.
void tell_parent_of_refusal() {
    if (const auto address = platform::environment_variable(protocol::simulator_variable::frames)) {
        if (const auto parent = protocol::FrameChannel::open(*address)) {
            (*parent)->note_refusal();
        }
    }
}

std::vector<std::string> checked_extensions(const XrInstanceCreateInfo& info) {
    const int major = XR_VERSION_MAJOR(info.applicationInfo.apiVersion);
    const int minor = XR_VERSION_MINOR(info.applicationInfo.apiVersion);
    if (major != 1 || minor > (is_lacking(version_1_1) ? 0 : 1)) {
        tell_parent_of_refusal();
        refuse(XR_ERROR_API_VERSION_UNSUPPORTED, fmt::format("OpenXR {}.{}", major, minor));
    }
    const std::vector<Extension> offered = offered_extensions();
    std::vector<std::string> extensions;
    for (const char* name : checked_array(info.enabledExtensionNames, info.enabledExtensionCount)) {
        const std::string& wanted = extensions.emplace_back(&checked(name));
        if (std::ranges::count(offered, wanted, &Extension::name) == 0) {
            tell_parent_of_refusal();
            refuse(XR_ERROR_EXTENSION_NOT_PRESENT, wanted);
        }
    }
    if (minor == 1) {
        extensions.emplace_back(version_1_1);
    }
    return extensions;
}

XrResult xrEnumerateInstanceExtensionProperties(const char* layer, std::uint32_t capacity, std::uint32_t* count,
                                                XrExtensionProperties* output) {
    require(layer == nullptr || *layer == '\0', XR_ERROR_API_LAYER_NOT_PRESENT);
    const std::vector<Extension> offered = offered_extensions();
    const Extension* extension = offered.data();
    for (XrExtensionProperties& properties : output_array(offered.size(), capacity, count, output)) {
        require(properties.type == XR_TYPE_EXTENSION_PROPERTIES);
        fill_field(properties.extensionName, extension->name);
        properties.extensionVersion = extension->version;
        ++extension;
    }
    return XR_SUCCESS;
}

XrResult xrCreateInstance(const XrInstanceCreateInfo* create_info, XrInstance* created) {
    const auto& info = checked(create_info, XR_TYPE_INSTANCE_CREATE_INFO);
    XrInstance& handle = checked(created);
    require(info.createFlags == 0);
    require(!checked_field(info.applicationInfo.applicationName, XR_ERROR_NAME_INVALID).empty(), XR_ERROR_NAME_INVALID);
    static_cast<void>(checked_field(info.applicationInfo.engineName, XR_ERROR_NAME_INVALID));
    std::vector<std::string> extensions = checked_extensions(info);
    require(live_instance == nullptr, XR_ERROR_LIMIT_REACHED);
    platform::ask_for_fine_timers(); // For xrWaitFrame.
    try {
        // The handle owns it: a static owner would free Vulkan objects at exit, after their device is gone.
        live_instance = new Instance(std::move(extensions), next_world());
        handle = live_instance->handle<XrInstance>();
    } catch (const Failure& failure) {
        platform::log_line(failure.what());
        tell_parent_of_refusal();
        return XR_ERROR_INITIALIZATION_FAILED;
    }
    return XR_SUCCESS;
}

XrResult xrDestroyInstance(XrInstance handle) {
    frame_loop_changed.wait(runtime_mutex, [] { return !is_lacking("xrDestroyInstance"); }); // As old SteamVR hangs.
    const std::unique_ptr<Instance> instance(&find_even_if_lost<Instance>(handle));
    live_instance = nullptr;
    instance->session.reset();
    if (instance->world->outlasts_instance()) {
        unfinished_world = std::move(instance->world);
    }
    forget_vulkan_loader();
    return XR_SUCCESS;
}

XrResult xrGetInstanceProperties(XrInstance handle, XrInstanceProperties* output) {
    constexpr std::array<XrVersion, 3> version{SIMULATOR_VERSION};
    find<Instance>(handle);
    XrInstanceProperties& properties = checked(output, XR_TYPE_INSTANCE_PROPERTIES);
    properties.runtimeVersion = XR_MAKE_VERSION(version[0], version[1], version[2]);
    fill_field(properties.runtimeName, protocol::simulator_name);
    return XR_SUCCESS;
}

XrResult xrPollEvent(XrInstance handle, XrEventDataBuffer* output) {
    auto& instance = find_even_if_lost<Instance>(handle);
    XrEventDataBuffer& buffer = checked(output, XR_TYPE_EVENT_DATA_BUFFER);
    if (instance.events.empty()) {
        instance.check_usable();
        return XR_EVENT_UNAVAILABLE;
    }
    const Event& event = instance.events.front();
    std::visit([&](const auto& data) { std::memcpy(&buffer, &data, sizeof data); }, event);
    if (const auto* change = std::get_if<XrEventDataSessionStateChanged>(&event)) {
        instance.session->announced_state = change->state;
        if (change->state == XR_SESSION_STATE_EXITING && instance.world->parent) {
            instance.world->parent->set_progress(protocol::Progress::finished);
        }
    }
    instance.events.pop_front();
    return XR_SUCCESS;
}

XrResult xrResultToString(XrInstance handle, XrResult value, char* buffer) {
    find_even_if_lost<Instance>(handle);
    fill_field({&checked(buffer), XR_MAX_RESULT_STRING_SIZE}, name_of(value));
    return XR_SUCCESS;
}

XrResult xrStructureTypeToString(XrInstance handle, XrStructureType value, char* buffer) {
    find<Instance>(handle);
    fill_field({&checked(buffer), XR_MAX_STRUCTURE_NAME_SIZE}, name_of(value));
    return XR_SUCCESS;
}

XrResult xrStringToPath(XrInstance handle, const char* text, XrPath* path) {
    Paths& paths = find<Instance>(handle).paths;
    checked(path) = paths.intern(&checked(text));
    return XR_SUCCESS;
}

XrResult xrPathToString(XrInstance handle, XrPath path, std::uint32_t capacity, std::uint32_t* count, char* buffer) {
    return write_string(find<Instance>(handle).paths.text(path), capacity, count, buffer);
}

void share_take(std::shared_ptr<const formats::Take>& take) {
    const std::lock_guard lock(runtime_mutex);
    take = live_instance != nullptr ? live_instance->world->timeline->take() : nullptr;
}

} // namespace

Instance* current_instance() {
    return live_instance;
}

Instance::Instance(std::vector<std::string> enabled_extensions, std::unique_ptr<World> its_world)
    : extensions(std::move(enabled_extensions)), world(std::move(its_world)),
      paths(has_extension(XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME),
            has_extension(XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME)) {}

Instance::~Instance() = default;

void Instance::check_usable() const {
    require(loss != Loss::done, XR_ERROR_INSTANCE_LOST);
}

bool Instance::has_extension(std::string_view name) const {
    return std::find(extensions.begin(), extensions.end(), name) != extensions.end();
}

bool Instance::meets(const Needs& needs) const {
    return needs.empty() || std::ranges::any_of(needs, [&](std::string_view name) { return has_extension(name); });
}

Commands instance_commands() {
    return {
        SIMULATOR_COMMAND(xrEnumerateInstanceExtensionProperties),
        SIMULATOR_COMMAND(xrCreateInstance),
        SIMULATOR_COMMAND(xrDestroyInstance),
        SIMULATOR_COMMAND(xrGetInstanceProperties),
        SIMULATOR_COMMAND(xrPollEvent),
        SIMULATOR_COMMAND(xrResultToString),
        SIMULATOR_COMMAND(xrStructureTypeToString),
        SIMULATOR_COMMAND(xrStringToPath),
        SIMULATOR_COMMAND(xrPathToString),
        {formats::share_take_name, reinterpret_cast<PFN_xrVoidFunction>(static_cast<formats::ShareTake>(share_take))}};
}

} // namespace marionette::simulator
