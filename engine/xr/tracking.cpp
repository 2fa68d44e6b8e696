#include "engine/xr/tracking.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::xr {
namespace {

Owned<XrSpace> make_space(XrSession session, XrReferenceSpaceType type, double height = 0) {
    const XrReferenceSpaceCreateInfo info{.type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                          .referenceSpaceType = type,
                                          .poseInReferenceSpace = {{0, 0, 0, 1}, {0, static_cast<float>(height), 0}}};
    return make_owned(session, xrCreateReferenceSpace, xrDestroySpace, info, "make a reference space");
}

Owned<XrSpace> make_stage_if_offered(XrSession session) {
    const auto offered =
        list_of(XR_REFERENCE_SPACE_TYPE_VIEW, "list the reference spaces", xrEnumerateReferenceSpaces, session);
    if (std::find(offered.begin(), offered.end(), XR_REFERENCE_SPACE_TYPE_STAGE) == offered.end()) {
        return {nullptr, nullptr};
    }
    return make_space(session, XR_REFERENCE_SPACE_TYPE_STAGE);
}

} // namespace

Tracking::Tracking(const Runtime& runtime, Session& session, TrackedUser& user)
    : session_(session), user_(user), controllers_(runtime, session), hands_(runtime, session),
      trackers_(runtime, session, controllers_.action_set()), head_(make_space(session, XR_REFERENCE_SPACE_TYPE_VIEW)),
      local_type_(runtime.has(XR_EXT_LOCAL_FLOOR_EXTENSION_NAME) ? XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT
                                                                 : XR_REFERENCE_SPACE_TYPE_LOCAL),
      local_floor_(make_space(session, local_type_,
                              local_type_ == XR_REFERENCE_SPACE_TYPE_LOCAL ? -standing_rig().head.position.y : 0)),
      stage_(make_stage_if_offered(session)), on_stage_(stage_ != nullptr) {
    controllers_.attach();
}

const Input* Tracking::read(const Frame& frame) {
    if (!user_.start && !session_.focused()) {
        return nullptr;
    }
    // The runtime may refuse these three, so they come before what is reported only once.
    read_head(frame.display_time);
    read_hands(frame.display_time);
    trackers_.read(world(), frame.display_time, user_.input.trackers);
    read_moves(frame.display_time);
    user_.input.user_returned = session_.take_absence() && user_.start;
    user_.input.focused = session_.focused();
    user_.input.worn = session_.worn();
    advance_clock(frame.display_time);
    return &user_.input;
}

std::string_view Tracking::floor_source() const {
    return on_stage_ ? "stage" : local_type_ == XR_REFERENCE_SPACE_TYPE_LOCAL ? "guess" : "local floor";
}

void Tracking::advance_clock(XrTime display_time) {
    // A runtime that has been started again may have another clock.
    constexpr XrDuration shortest_frame = 10'000;
    constexpr XrDuration usual_frame = 11'000'000;
    if (!user_.start) {
        user_.start = display_time;
    } else if (display_time - *user_.start < user_.elapsed + shortest_frame) {
        user_.start = display_time - user_.elapsed - usual_frame;
    }
    user_.elapsed = display_time - *user_.start;
    user_.input.time = static_cast<double>(user_.elapsed) / 1e9;
}

void Tracking::read_head(XrTime time) {
    std::optional<Rigid> head = locate_head(world(), time);
    if (on_stage_ && !stage_located_) {
        stage_located_ = head.has_value();
        if (!head) {
            head = locate_head(local_floor_.get(), time);
            on_stage_ = !head;
        }
    }
    Input& input = user_.input;
    input.head_tracked = head.has_value();
    input.head = head.value_or(input.head);
}

void Tracking::read_moves(XrTime time) {
    Input& input = user_.input;
    input.space_moved = input.recentred = false;
    for (const XrReferenceSpaceType moved : session_.take_moved_spaces(time)) {
        input.recentred |= moved == XR_REFERENCE_SPACE_TYPE_LOCAL;
        input.space_moved |= moved == (on_stage_ ? XR_REFERENCE_SPACE_TYPE_STAGE : local_type_);
    }
}

void Tracking::read_hands(XrTime time) {
    Input& input = user_.input;
    const std::array<HandInput, 2> before = input.hands;
    const std::array<Holding, 2> holding = controllers_.read(world(), time, input.hands);
    for (const std::size_t side : both_sides) {
        HandInput& hand = input.hands[side];
        hand.joints = hands_.locate(side, world(), time);
        // Joints alone do not make a hand bare: SteamVR and Virtual Desktop also make them from a held controller.
        if (holding[side] != Holding::controller && hand.joints) {
            stand_in_for_controller(side, input.head, before[side].buttons, hand);
        } else if (holding[side] == Holding::unknown && was_bare_[side]) {
            hand.buttons = before[side].buttons; // A pinch lasts while the hand is out of sight.
        }
        was_bare_[side] =
            holding[side] == Holding::unknown ? was_bare_[side] || hand.joints : holding[side] == Holding::bare;
    }
}

std::optional<Rigid> Tracking::locate_head(XrSpace base, XrTime time) const {
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    call("locate the head", xrLocateSpace, head_.get(), base, time, &location);
    return valid_pose(location.locationFlags, location.pose);
}

std::optional<Eyes> Tracking::locate_eyes(const Frame& frame) const {
    const XrViewLocateInfo info{.type = XR_TYPE_VIEW_LOCATE_INFO,
                                .viewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
                                .displayTime = frame.display_time,
                                .space = world()};
    XrViewState state{XR_TYPE_VIEW_STATE};
    Eyes eyes{.views = {{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}}, .space = world()};
    std::uint32_t count = 0;
    call("locate the eyes", xrLocateViews, session_, &info, &state, gpu::count_of(eyes.views), &count,
         eyes.views.data());
    for (const std::size_t side : both_sides) {
        const std::optional<Rigid> pose = valid_pose(state.viewStateFlags, eyes.views[side].pose);
        if (!pose) {
            return std::nullopt;
        }
        const XrFovf& fov = eyes.views[side].fov;
        eyes.cameras[side] = {
            *pose, {std::tan(fov.angleLeft), std::tan(fov.angleRight), std::tan(fov.angleUp), std::tan(fov.angleDown)}};
    }
    return eyes;
}

} // namespace marionette::xr
