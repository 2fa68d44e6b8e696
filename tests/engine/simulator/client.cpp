#include "tests/engine/simulator/client.hpp"

#include "engine/formats/io/text_file.hpp"
#include "engine/platform/platform.hpp"

namespace marionette {
using namespace formats;
using namespace platform;
using namespace protocol;

constexpr const char* validation_layer = "XR_APILAYER_LUNARG_core_validation";

ClientOptions with_graphics(ClientOptions options, const char* extension) {
    std::erase(options.extensions, std::string_view(XR_MND_HEADLESS_EXTENSION_NAME));
    options.extensions.push_back(extension);
    return options;
}

bool uses_validation_layers() {
    static const bool uses = environment_variable("MARIONETTE_VALIDATE") != "0";
    return uses;
}

XrResult create_instance(const ClientOptions& options, XrInstance& instance) {
    using namespace simulator_variable;
    const ScratchFile take_file(options.take);
    set_environment_variable("XR_RUNTIME_JSON", SIMULATOR_MANIFEST);
    for (const char* name :
         {take, eye_size, control, no_stage, profile, device, screenshot, driver, simulator_variable::log}) {
        set_environment_variable(name, options.variables.contains(name) ? options.variables.at(name) : "");
    }
    if (!options.take.empty()) {
        set_environment_variable(take, take_file.path().string());
    }
    const std::vector<const char*>& extensions = options.extensions;
    const XrInstanceCreateInfo info{.type = XR_TYPE_INSTANCE_CREATE_INFO,
                                    .applicationInfo = {"tests", 1, "", 0, options.version},
                                    .enabledApiLayerCount = options.validated && uses_validation_layers() ? 1U : 0U,
                                    .enabledApiLayerNames = &validation_layer,
                                    .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                    .enabledExtensionNames = extensions.data()};
    return xrCreateInstance(&info, &instance);
}

bool has_recent_validation() {
    std::uint32_t count = 0;
    ok(xrEnumerateApiLayerProperties(0, &count, nullptr));
    std::vector<XrApiLayerProperties> layers(count, {XR_TYPE_API_LAYER_PROPERTIES});
    ok(xrEnumerateApiLayerProperties(count, &count, layers.data()));
    return std::ranges::any_of(layers, [](const XrApiLayerProperties& layer) {
        return layer.layerName == std::string_view(validation_layer) && layer.specVersion >= XR_MAKE_VERSION(1, 1, 0);
    });
}

void ok(XrResult result) {
    REQUIRE(result == XR_SUCCESS);
}

Client::Client(const ClientOptions& options) {
    // Debian 12's layer does not call a debug messenger, so its messages are taken from a file.
    set_environment_variable("XR_CORE_VALIDATION_EXPORT_TYPE", "text");
    set_environment_variable("XR_CORE_VALIDATION_FILE_NAME", validation_log_.path().string());
    ok(create_instance(options, instance));
    const XrSystemGetInfo info{XR_TYPE_SYSTEM_GET_INFO, nullptr, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    ok(xrGetSystem(instance, &info, &system));
}

Client::~Client() {
    CHECK(xrDestroyInstance(instance) == XR_SUCCESS);
    CHECK_THAT(take_validation_messages(), !mentions("VALID_ERROR") && !mentions("VALID_WARNING"));
}

std::string Client::take_validation_messages() const {
    const auto messages = read_text_file(validation_log_.path());
    std::ofstream(validation_log_.path(), std::ios::trunc).close();
    return messages ? *messages : "VALID_ERROR: " + messages.error().message;
}

XrResult Client::create_session(const void* graphics_binding) {
    const XrSessionCreateInfo info{XR_TYPE_SESSION_CREATE_INFO, graphics_binding, 0, system};
    return xrCreateSession(instance, &info, &session);
}

XrResult Client::begin_session() const {
    const XrSessionBeginInfo info{XR_TYPE_SESSION_BEGIN_INFO, nullptr, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    return xrBeginSession(session, &info);
}

XrAction Client::start_with_action(XrActionType type, const char* binding) {
    XrAction action = add_action(type);
    ok(suggest(touch_profile, {{action, binding}}));
    start();
    return action;
}

void Client::start() {
    ok(create_session());
    if (!action_sets.empty()) {
        ok(attach());
    }
    REQUIRE(poll() == States{XR_SESSION_STATE_IDLE, XR_SESSION_STATE_READY});
    ok(begin_session());
    REQUIRE(poll() == States{XR_SESSION_STATE_SYNCHRONIZED, XR_SESSION_STATE_VISIBLE, XR_SESSION_STATE_FOCUSED});
}

Client::States Client::poll() {
    States states;
    for (XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER}; xrPollEvent(instance, &event) == XR_SUCCESS;
         event = {XR_TYPE_EVENT_DATA_BUFFER}) {
        if (event.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
            states.push_back(reinterpret_cast<const XrEventDataSessionStateChanged*>(&event)->state);
        }
        events.push_back(event);
        profile_changes += event.type == XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED ? 1 : 0;
        instance_losses += event.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING ? 1 : 0;
        if (event.type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) {
            space_changes.push_back(*reinterpret_cast<const XrEventDataReferenceSpaceChangePending*>(&event));
        }
    }
    return states;
}

XrFrameState Client::wait_frame() {
    XrFrameState frame{XR_TYPE_FRAME_STATE};
    ok(xrWaitFrame(session, nullptr, &frame));
    REQUIRE(frame.predictedDisplayTime > display_time);
    display_time = frame.predictedDisplayTime;
    return frame;
}

XrResult Client::end_frame(const std::vector<const void*>& layers) const {
    std::vector<const XrCompositionLayerBaseHeader*> headers;
    headers.reserve(layers.size());
    for (const void* layer : layers) {
        headers.push_back(static_cast<const XrCompositionLayerBaseHeader*>(layer));
    }
    const XrFrameEndInfo info{XR_TYPE_FRAME_END_INFO,
                              nullptr,
                              display_time,
                              XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
                              static_cast<std::uint32_t>(headers.size()),
                              headers.data()};
    return xrEndFrame(session, &info);
}

XrResult Client::show(const std::vector<const void*>& layers) {
    wait_frame();
    ok(xrBeginFrame(session, nullptr));
    return end_frame(layers);
}

XrResult Client::run_frame() {
    wait_frame();
    ok(xrBeginFrame(session, nullptr));
    std::vector<XrActiveActionSet> active;
    active.reserve(action_sets.size());
    for (XrActionSet set : action_sets) {
        active.push_back({set, XR_NULL_PATH});
    }
    const XrActionsSyncInfo sync{XR_TYPE_ACTIONS_SYNC_INFO, nullptr, static_cast<std::uint32_t>(active.size()),
                                 active.data()};
    const XrResult synced = xrSyncActions(session, &sync);
    ok(end_frame());
    return synced;
}

XrPath Client::path(const std::string& text) const {
    XrPath result = XR_NULL_PATH;
    ok(xrStringToPath(instance, text.c_str(), &result));
    return result;
}

XrActionSet Client::add_action_set(std::uint32_t priority) {
    XrActionSetCreateInfo info{XR_TYPE_ACTION_SET_CREATE_INFO, nullptr, "", "", priority};
    const std::string name = std::to_string(++names_used_);
    name.copy(info.actionSetName, name.size());
    name.copy(info.localizedActionSetName, name.size());
    ok(xrCreateActionSet(instance, &info, &action_sets.emplace_back()));
    return action_sets.back();
}

XrAction Client::add_action(XrActionType type, bool for_hands) {
    const std::array hands{path("/user/hand/left"), path("/user/hand/right")};
    XrActionCreateInfo info{XR_TYPE_ACTION_CREATE_INFO, nullptr, "", type, for_hands ? 2U : 0U, hands.data(), ""};
    const std::string name = std::to_string(++names_used_);
    name.copy(info.actionName, name.size());
    name.copy(info.localizedActionName, name.size());
    XrAction action = XR_NULL_HANDLE;
    ok(xrCreateAction(action_sets.empty() ? add_action_set() : action_sets.back(), &info, &action));
    return action;
}

XrResult Client::suggest(const char* profile, const Bindings& bindings, const void* next) const {
    std::vector<XrActionSuggestedBinding> suggested;
    for (const auto& [action, binding] : bindings) {
        suggested.push_back({action, path(binding.starts_with('/') ? binding : "/user/hand/" + binding)});
    }
    const XrInteractionProfileSuggestedBinding info{XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, next, path(profile),
                                                    static_cast<std::uint32_t>(suggested.size()), suggested.data()};
    return xrSuggestInteractionProfileBindings(instance, &info);
}

XrResult Client::attach() const {
    const XrSessionActionSetsAttachInfo info{XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, nullptr,
                                             static_cast<std::uint32_t>(action_sets.size()), action_sets.data()};
    return xrAttachSessionActionSets(session, &info);
}

XrSpace Client::reference_space(XrReferenceSpaceType type, const XrPosef& offset) const {
    const XrReferenceSpaceCreateInfo info{XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr, type, offset};
    XrSpace space = XR_NULL_HANDLE;
    ok(xrCreateReferenceSpace(session, &info, &space));
    return space;
}

XrSpace Client::action_space(XrAction action) const {
    const XrActionSpaceCreateInfo info{XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, action, XR_NULL_PATH, identity_pose};
    XrSpace space = XR_NULL_HANDLE;
    ok(xrCreateActionSpace(session, &info, &space));
    return space;
}

XrSwapchain Client::create_swapchain(const XrSwapchainCreateInfo& info) const {
    XrSwapchain swapchain = XR_NULL_HANDLE;
    ok(xrCreateSwapchain(session, &info, &swapchain));
    return swapchain;
}

XrSpaceLocation locate(XrSpace space, XrSpace base, XrTime time) {
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    ok(xrLocateSpace(space, base, time, &location));
    return location;
}

XrActionStateFloat level_of(const Client& client, XrAction action) {
    const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, action};
    XrActionStateFloat state{XR_TYPE_ACTION_STATE_FLOAT};
    ok(xrGetActionStateFloat(client.session, &info, &state));
    return state;
}

std::uint32_t acquire_and_wait(XrSwapchain swapchain) {
    constexpr XrSwapchainImageWaitInfo no_timeout{XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, nullptr, XR_INFINITE_DURATION};
    std::uint32_t index = 0;
    ok(xrAcquireSwapchainImage(swapchain, nullptr, &index));
    ok(xrWaitSwapchainImage(swapchain, &no_timeout));
    return index;
}

void check_position(const XrPosef& pose, const Vec3& expected) {
    CAPTURE(pose.position.x, pose.position.y, pose.position.z);
    CHECK_THAT(glm::distance(Vec3{pose.position.x, pose.position.y, pose.position.z}, expected), WithinAbs(0, 1e-6));
}

} // namespace marionette
