// XR_EXT_hand_tracking.

#include "engine/simulator/spaces.hpp"

namespace marionette::simulator {
namespace {

struct HandTracker : SessionChild {
    HandTracker(Session& owner, std::size_t its_side) : SessionChild(owner), side(its_side) {}

    std::size_t side;
};

/// From the joint to the skin, in metres.
float joint_radius(std::size_t joint) {
    constexpr std::array<float, 5> along_a_finger{0.020F, 0.011F, 0.009F, 0.008F, 0.007F};
    if (joint < hand_joint::thumb) {
        return 0.022F;
    }
    return along_a_finger[joint < hand_joint::index ? joint - 1 : (joint - hand_joint::index) % along_a_finger.size()];
}

std::optional<HandJoints> joints_in(const Space& base, const RigState& rig, std::size_t side, XrTime time) {
    const std::optional<Rigid> stage_from_base = base.locate(rig, time);
    std::optional<HandJoints> joints = base.session.world.joints_of(side, rig.hands[side]);
    if (!joints || !stage_from_base || base.session.state != XR_SESSION_STATE_FOCUSED) {
        return std::nullopt;
    }
    for (Rigid& joint : *joints) {
        joint = inverse(*stage_from_base) * joint;
    }
    return joints;
}

std::optional<Rigid> joint_of(const std::optional<HandJoints>& joints, std::size_t joint) {
    return joints ? std::optional((*joints)[joint]) : std::nullopt;
}

XrResult xrCreateHandTrackerEXT(XrSession handle, const XrHandTrackerCreateInfoEXT* create_info,
                                XrHandTrackerEXT* created) {
    auto& session = find<Session>(handle);
    const auto& info = checked(create_info, XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT);
    XrHandTrackerEXT& tracker = checked(created);
    require(info.hand == XR_HAND_LEFT_EXT || info.hand == XR_HAND_RIGHT_EXT);
    require(info.handJointSet == XR_HAND_JOINT_SET_DEFAULT_EXT);
    const std::size_t side = info.hand == XR_HAND_LEFT_EXT ? left : right;
    tracker = session.children.emplace_back(std::make_unique<HandTracker>(session, side))->handle<XrHandTrackerEXT>();
    return session.success();
}

XrResult xrLocateHandJointsEXT(XrHandTrackerEXT handle, const XrHandJointsLocateInfoEXT* locate_info,
                               XrHandJointLocationsEXT* output) {
    const auto& tracker = find<HandTracker>(handle);
    const auto& info = checked(locate_info, XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT);
    auto& locations = checked(output, XR_TYPE_HAND_JOINT_LOCATIONS_EXT);
    auto* velocities = find_in_chain<XrHandJointVelocitiesEXT>(locations.next, XR_TYPE_HAND_JOINT_VELOCITIES_EXT);
    const auto& base = find<Space>(info.baseSpace);
    require(locations.jointCount == hand_joint::count && locations.jointLocations != nullptr);
    require(velocities == nullptr ||
            (velocities->jointCount == hand_joint::count && velocities->jointVelocities != nullptr));
    check_time(info.time);

    const Timeline& timeline = tracker.session.timeline;
    const std::optional<HandJoints> joints = joints_in(base, timeline.rig_at(info.time), tracker.side, info.time);
    locations.isActive = joints.has_value();
    for (std::size_t joint = 0; joint < hand_joint::count; ++joint) {
        locations.jointLocations[joint] = {joints ? fully_tracked : 0, to_xr(joint_of(joints, joint).value_or(Rigid{})),
                                           joint_radius(joint)};
    }
    if (velocities != nullptr) {
        const Movement movement = timeline.movement_at(info.time);
        const auto from = joints ? joints_in(base, movement.from, tracker.side, info.time) : std::nullopt;
        const auto to = joints_in(base, movement.to, tracker.side, info.time);
        for (std::size_t joint = 0; joint < hand_joint::count; ++joint) {
            write_velocity(joint_of(from, joint), joint_of(to, joint), movement.seconds,
                           velocities->jointVelocities[joint]);
        }
    }
    return tracker.session.success();
}

XrResult xrDestroyHandTrackerEXT(XrHandTrackerEXT handle) {
    return destroy_child<HandTracker>(handle);
}

} // namespace

Commands hand_tracking_commands() {
    return {SIMULATOR_EXTENSION_COMMAND(xrCreateHandTrackerEXT, xrCreateHandTrackerEXT, hand_tracking_extension),
            SIMULATOR_EXTENSION_COMMAND(xrDestroyHandTrackerEXT, xrDestroyHandTrackerEXT, hand_tracking_extension),
            SIMULATOR_EXTENSION_COMMAND(xrLocateHandJointsEXT, xrLocateHandJointsEXT, hand_tracking_extension)};
}

} // namespace marionette::simulator
