// XR_EXT_hand_tracking and XR_EXT_hand_tracking_data_source.

#include "engine/simulator/spaces.hpp"

namespace marionette::simulator {
namespace {

struct HandTracker : SessionChild {
    using SessionChild::SessionChild;

    std::size_t side = left;
    std::vector<XrHandTrackingDataSourceEXT> sources; ///< That the program accepts. Empty if it did not say.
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

std::vector<XrHandTrackingDataSourceEXT> checked_sources(const Instance& instance, const void* chain) {
    const auto* info =
        find_in_chain<const XrHandTrackingDataSourceInfoEXT>(chain, XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT);
    if (info == nullptr || !instance.has_extension(XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME)) {
        return {};
    }
    const std::span sources = checked_array(info->requestedDataSources, info->requestedDataSourceCount);
    require(!sources.empty() && std::set(sources.begin(), sources.end()).size() == sources.size());
    return {sources.begin(), sources.end()};
}

XrResult xrCreateHandTrackerEXT(XrSession handle, const XrHandTrackerCreateInfoEXT* create_info,
                                XrHandTrackerEXT* created) {
    auto& session = find<Session>(handle);
    const auto& info = checked(create_info, XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT);
    XrHandTrackerEXT& tracker = checked(created);
    require(info.hand == XR_HAND_LEFT_EXT || info.hand == XR_HAND_RIGHT_EXT);
    require(info.handJointSet == XR_HAND_JOINT_SET_DEFAULT_EXT);
    auto made = std::make_unique<HandTracker>(session);
    made->side = info.hand == XR_HAND_LEFT_EXT ? left : right;
    made->sources = checked_sources(session.instance, info.next);
    tracker = session.children.emplace_back(std::move(made))->handle<XrHandTrackerEXT>();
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
    auto* state =
        find_in_chain<XrHandTrackingDataSourceStateEXT>(locations.next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT);
    const bool names_source =
        state != nullptr && tracker.session.instance.has_extension(XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME);
    require(!names_source || !tracker.sources.empty());
    check_time(info.time);

    const Timeline& timeline = tracker.session.timeline;
    const RigState rig = timeline.rig_at(info.time);
    const auto source = tracker.session.world.sees_hand(rig.hands[tracker.side])
                            ? XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT
                            : XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT;
    const bool is_accepted = tracker.sources.empty() || std::ranges::count(tracker.sources, source) > 0;
    const std::optional<HandJoints> joints = is_accepted ? joints_in(base, rig, tracker.side, info.time) : std::nullopt;
    locations.isActive = joints.has_value();
    if (names_source) {
        state->isActive = locations.isActive;
        state->dataSource = source;
    }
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
    return {
        SIMULATOR_EXTENSION_COMMAND(xrCreateHandTrackerEXT, xrCreateHandTrackerEXT,
                                    XR_EXT_HAND_TRACKING_EXTENSION_NAME),
        SIMULATOR_EXTENSION_COMMAND(xrDestroyHandTrackerEXT, xrDestroyHandTrackerEXT,
                                    XR_EXT_HAND_TRACKING_EXTENSION_NAME),
        SIMULATOR_EXTENSION_COMMAND(xrLocateHandJointsEXT, xrLocateHandJointsEXT, XR_EXT_HAND_TRACKING_EXTENSION_NAME)};
}

} // namespace marionette::simulator
