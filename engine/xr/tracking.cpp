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
    const auto list = [&](std::uint32_t capacity, std::uint32_t* count, XrReferenceSpaceType* items) {
        return xrEnumerateReferenceSpaces(session, capacity, count, items);
    };
    const auto offered = list_of(XR_REFERENCE_SPACE_TYPE_VIEW, list, "list the reference spaces");
    if (std::find(offered.begin(), offered.end(), XR_REFERENCE_SPACE_TYPE_STAGE) == offered.end()) {
        return {nullptr, nullptr};
    }
    return make_space(session, XR_REFERENCE_SPACE_TYPE_STAGE);
}

} // namespace

Tracking::Tracking(const Runtime& runtime, Session& session)
    : session_(session), controllers_(runtime, session), head_(make_space(session, XR_REFERENCE_SPACE_TYPE_VIEW)),
      lowered_local_(make_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, -standing_rig().head.position.y)),
      stage_(make_stage_if_offered(session)), on_stage_(stage_ != nullptr) {}

const Input* Tracking::read(const Frame& frame) {
    if (!start_ && !session_.focused()) {
        return nullptr;
    }
    start_ = start_.value_or(frame.display_time);
    input_.time = static_cast<double>(frame.display_time - *start_) / 1e9;
    input_.focused = session_.focused();

    std::optional<Rigid> head = locate_head(world(), frame.display_time);
    if (on_stage_ && !stage_located_) {
        stage_located_ = head.has_value();
        if (!head) {
            head = locate_head(lowered_local_.get(), frame.display_time);
            on_stage_ = !head;
        }
    }
    input_.head_tracked = head.has_value();
    input_.head = head.value_or(input_.head);
    input_.space_moved = session_.take_space_change(
        on_stage_ ? XR_REFERENCE_SPACE_TYPE_STAGE : XR_REFERENCE_SPACE_TYPE_LOCAL, frame.display_time);
    controllers_.read(world(), frame.display_time, input_.hands);
    return &input_;
}

std::optional<Rigid> Tracking::locate_head(XrSpace base, XrTime time) const {
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    check(xrLocateSpace(head_.get(), base, time, &location), "locate the head");
    constexpr XrSpaceLocationFlags needed =
        XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
    return (location.locationFlags & needed) == needed ? to_rigid(location.pose) : std::nullopt;
}

std::optional<Eyes> Tracking::locate_eyes(const Frame& frame) const {
    const XrViewLocateInfo info{.type = XR_TYPE_VIEW_LOCATE_INFO,
                                .viewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
                                .displayTime = frame.display_time,
                                .space = world()};
    XrViewState state{XR_TYPE_VIEW_STATE};
    Eyes eyes{.views = {{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}}, .space = world()};
    std::uint32_t count = 0;
    check(xrLocateViews(session_, &info, &state, count_of(eyes.views), &count, eyes.views.data()), "locate the eyes");
    constexpr XrViewStateFlags needed = XR_VIEW_STATE_POSITION_VALID_BIT | XR_VIEW_STATE_ORIENTATION_VALID_BIT;
    for (const std::size_t side : both_sides) {
        const std::optional<Rigid> pose = to_rigid(eyes.views[side].pose);
        if ((state.viewStateFlags & needed) != needed || !pose) {
            return std::nullopt;
        }
        const XrFovf& fov = eyes.views[side].fov;
        eyes.cameras[side] = {
            *pose, {std::tan(fov.angleLeft), std::tan(fov.angleRight), std::tan(fov.angleUp), std::tan(fov.angleDown)}};
    }
    return eyes;
}

} // namespace marionette::xr
