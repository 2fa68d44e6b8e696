#include "engine/xr/hands.hpp"

#include "engine/input/bare_hand.hpp"

namespace marionette::xr {

HandTrackers::HandTrackers(const Runtime& runtime, const Session& session) {
    if (!runtime.tracks_hands()) {
        return;
    }
    locate_ = extension_function<PFN_xrLocateHandJointsEXT>(runtime, "xrLocateHandJointsEXT");
    const auto create = extension_function<PFN_xrCreateHandTrackerEXT>(runtime, "xrCreateHandTrackerEXT");
    const auto destroy = extension_function<PFN_xrDestroyHandTrackerEXT>(runtime, "xrDestroyHandTrackerEXT");
    for (const XrHandEXT hand : {XR_HAND_LEFT_EXT, XR_HAND_RIGHT_EXT}) {
        const XrHandTrackerCreateInfoEXT info{XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT, nullptr, hand,
                                              XR_HAND_JOINT_SET_DEFAULT_EXT};
        trackers_.push_back(make_owned<XrSession>(session, create, destroy, info, "track a hand"));
    }
}

std::optional<HandJoints> HandTrackers::locate(std::size_t side, XrSpace world, XrTime time) const {
    if (trackers_.empty()) {
        return std::nullopt;
    }
    std::array<XrHandJointLocationEXT, hand_joint::count> located{};
    const XrHandJointsLocateInfoEXT info{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr, world, time};
    XrHandJointLocationsEXT locations{.type = XR_TYPE_HAND_JOINT_LOCATIONS_EXT,
                                      .jointCount = gpu::count_of(located),
                                      .jointLocations = located.data()};
    call("locate a hand", locate_, trackers_[side].get(), &info, &locations);
    if (locations.isActive == XR_FALSE) {
        return std::nullopt;
    }
    HandJoints joints;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const std::optional<Rigid> pose = valid_pose(located[i].locationFlags, located[i].pose);
        if (!pose) {
            return std::nullopt;
        }
        joints[i] = *pose;
    }
    return joints;
}

void stand_in_for_controller(std::size_t side, const Rigid& head, HandInput& hand) {
    if (hand.tracked || !hand.joints) {
        return;
    }
    const float pinch = is_pinching(*hand.joints, hand.buttons.squeeze == 1) ? 1 : 0;
    hand.tracked = true;
    hand.grip = repeatable(grip_of(side, *hand.joints));
    hand.aim = repeatable(aim_of(side, *hand.joints, head));
    hand.buttons = {.trigger = pinch, .squeeze = pinch};
}

} // namespace marionette::xr
