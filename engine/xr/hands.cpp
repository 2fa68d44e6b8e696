#include "engine/xr/hands.hpp"

#include "engine/input/bare_hand.hpp"

namespace marionette::xr {

constexpr std::string_view no_fingers = "fingers are not tracked";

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
        attempt(no_fingers,
                [&] { trackers_.push_back(make_owned<XrSession>(session, create, destroy, info, "track a hand")); });
    }
}

std::optional<HandJoints> HandTrackers::locate(std::size_t side, XrSpace world, XrTime time) const {
    if (trackers_.size() < both_sides.size()) {
        return std::nullopt;
    }
    std::array<XrHandJointLocationEXT, hand_joint::count> located{};
    const XrHandJointsLocateInfoEXT info{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr, world, time};
    XrHandJointLocationsEXT locations{.type = XR_TYPE_HAND_JOINT_LOCATIONS_EXT,
                                      .jointCount = gpu::count_of(located),
                                      .jointLocations = located.data()};
    if (!attempt(no_fingers, [&] { call("locate a hand", locate_, trackers_[side].get(), &info, &locations); }) ||
        locations.isActive == XR_FALSE) {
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

void stand_in_for_controller(std::size_t side, const Rigid& head, const Buttons& before, HandInput& hand) {
    if (!hand.joints) {
        return;
    }
    const auto is_made = [](float gesture, float was) { return gesture >= (was == 1 ? 0.75F : 0.95F); };
    const bool pinch = is_pinching(*hand.joints, before.trigger == 1) || is_made(hand.buttons.trigger, before.trigger);
    hand = {.tracked = true,
            .grip = repeatable(grip_of(side, *hand.joints)),
            .aim = hand.tracked ? hand.aim : repeatable(aim_of(side, *hand.joints, head)),
            .buttons = {.trigger = pinch ? 1.0F : 0.0F,
                        .squeeze = pinch || is_made(hand.buttons.squeeze, before.squeeze) ? 1.0F : 0.0F},
            .joints = hand.joints};
}

} // namespace marionette::xr
