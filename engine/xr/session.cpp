#include "engine/xr/session.hpp"

namespace marionette::xr {
namespace {

Owned<XrSession> create_session(const Runtime& runtime, const Graphics* graphics) {
    XrGraphicsBindingVulkan2KHR binding{XR_TYPE_GRAPHICS_BINDING_VULKAN2_KHR};
    XrSessionCreateInfo info{.type = XR_TYPE_SESSION_CREATE_INFO, .systemId = runtime.system()};
    if (graphics != nullptr) {
        binding.instance = graphics->instance;
        binding.physicalDevice = graphics->gpu.physical();
        binding.device = graphics->gpu;
        binding.queueFamilyIndex = graphics->gpu.queue_family();
        info.next = &binding;
    }
    return make_owned<XrInstance>(runtime, xrCreateSession, xrDestroySession, info, "start a session");
}

std::vector<glm::vec2> hidden_triangles(const Runtime& runtime, XrSession session, std::uint32_t eye) {
    const auto get = extension_function<PFN_xrGetVisibilityMaskKHR>(runtime, "xrGetVisibilityMaskKHR");
    const auto fill = [&](XrVisibilityMaskKHR& mask) {
        call("ask what the lenses hide", get, session, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, eye,
             XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR, &mask);
    };
    XrVisibilityMaskKHR mask{XR_TYPE_VISIBILITY_MASK_KHR};
    fill(mask);
    std::vector<XrVector2f> vertices(mask.vertexCapacityInput = mask.vertexCountOutput);
    std::vector<std::uint32_t> indices(mask.indexCapacityInput = mask.indexCountOutput);
    mask.vertices = vertices.data();
    mask.indices = indices.data();
    fill(mask);
    std::vector<glm::vec2> corners;
    for (const std::uint32_t index :
         std::span(indices).first(std::min<std::size_t>(mask.indexCountOutput, indices.size()))) {
        if (index >= vertices.size()) {
            return {};
        }
        corners.emplace_back(vertices[index].x, vertices[index].y);
    }
    return corners;
}

} // namespace

Session::Session(const Runtime& runtime, const Graphics* graphics)
    : runtime_(runtime), blend_mode_(runtime.blend_mode()), session_(create_session(runtime, graphics)) {}

void Session::poll_events() {
    while (true) {
        XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER};
        if (call("poll for events", xrPollEvent, runtime_, &event) == XR_EVENT_UNAVAILABLE) {
            return;
        }
        if (event.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
            change_state(reinterpret_cast<const XrEventDataSessionStateChanged&>(event).state);
        } else if (event.type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) {
            space_changes_.push_back(reinterpret_cast<const XrEventDataReferenceSpaceChangePending&>(event));
        } else if (event.type == XR_TYPE_EVENT_DATA_VISIBILITY_MASK_CHANGED_KHR) {
            hidden_areas_changed_ = true;
        } else if (event.type == XR_TYPE_EVENT_DATA_USER_PRESENCE_CHANGED_EXT) {
            worn_ = reinterpret_cast<const XrEventDataUserPresenceChangedEXT&>(event).isUserPresent == XR_TRUE;
        } else if (event.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING) {
            check(XR_ERROR_INSTANCE_LOST, "go on");
        }
    }
}

void Session::change_state(XrSessionState state) {
    state_ = state;
    absent_ = absent_ || !visible();
    if (state == XR_SESSION_STATE_READY && !exit_requested_) {
        const XrSessionBeginInfo info{.type = XR_TYPE_SESSION_BEGIN_INFO,
                                      .primaryViewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
        call("begin the session", xrBeginSession, session_.get(), &info);
        running_ = true;
    } else if (state == XR_SESSION_STATE_STOPPING) {
        running_ = false;
        call("end the session", xrEndSession, session_.get());
    } else if (state == XR_SESSION_STATE_LOSS_PENDING) {
        check(XR_ERROR_SESSION_LOST, "go on");
    }
}

void Session::request_exit() {
    if (!std::exchange(exit_requested_, true) && running_) {
        call("leave the session", xrRequestExitSession, session_.get());
    }
}

Frame Session::begin_frame() {
    const XrFrameWaitInfo wait{XR_TYPE_FRAME_WAIT_INFO};
    XrFrameState state{XR_TYPE_FRAME_STATE};
    check(timing::call_in(timing::CpuStage::waiting, xrWaitFrame, session_.get(), &wait, &state), "wait for a frame");
    const XrFrameBeginInfo begin{XR_TYPE_FRAME_BEGIN_INFO};
    call("begin a frame", xrBeginFrame, session_.get(), &begin);
    if (state.predictedDisplayTime <= 0) { // SteamVR 2.14.5 gives one about once an hour.
        throw Refused("the OpenXR runtime gave a display time that is not positive");
    }
    return {state.predictedDisplayTime, state.shouldRender == XR_TRUE};
}

void Session::end_frame(const Frame& frame, const XrCompositionLayerProjection* layer) {
    const auto* header = reinterpret_cast<const XrCompositionLayerBaseHeader*>(layer);
    const XrFrameEndInfo info{.type = XR_TYPE_FRAME_END_INFO,
                              .displayTime = frame.display_time,
                              .environmentBlendMode = blend_mode_,
                              .layerCount = layer != nullptr ? 1U : 0U,
                              .layers = layer != nullptr ? &header : nullptr};
    call("end a frame", xrEndFrame, session_.get(), &info);
}

std::optional<std::array<std::vector<glm::vec2>, 2>> Session::take_hidden_areas() {
    if (!std::exchange(hidden_areas_changed_, false) || !runtime_.has(XR_KHR_VISIBILITY_MASK_EXTENSION_NAME)) {
        return std::nullopt;
    }
    std::array<std::vector<glm::vec2>, 2> areas;
    attempt("every pixel is drawn", [&] {
        areas = {hidden_triangles(runtime_, *this, 0), hidden_triangles(runtime_, *this, 1)};
    });
    return areas;
}

std::vector<XrReferenceSpaceType> Session::take_moved_spaces(XrTime time) {
    std::vector<XrReferenceSpaceType> moved;
    std::erase_if(space_changes_, [&](const XrEventDataReferenceSpaceChangePending& change) {
        if (change.changeTime <= time) {
            moved.push_back(change.referenceSpaceType);
        }
        return change.changeTime <= time;
    });
    return moved;
}

} // namespace marionette::xr
