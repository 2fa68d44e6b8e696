#include "engine/simulator/spaces.hpp"

#include "engine/input/bare_hand.hpp"
#include "engine/simulator/enum_names.hpp"

#include <algorithm>

namespace marionette::simulator {
namespace {

constexpr XrExtent2Df play_area{4, 4}; // Metres.
constexpr XrSpaceLocationFlags only_valid =
    XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT;

/// Where the thumb and the index finger would meet, or the latter's tip.
Rigid fingertip_pose(Control control, const HandJoints& joints) {
    const Rigid& tip = joints[hand_joint::index_tip];
    return control == Control::poke ? tip
                                    : Rigid{(tip.position + joints[hand_joint::thumb_tip].position) / 2.0,
                                            joints[hand_joint::palm].orientation};
}

Rigid locate_bare_hand(Control control, std::size_t side, const HandJoints& joints, const Rigid& head) {
    const Rigid grip = grip_of(side, joints);
    switch (control) {
    case Control::aim:
        return aim_of(side, joints, head);
    case Control::palm:
        return grip * controller_poses(ControllerKind::generic, side).palm;
    case Control::pinch_pose:
    case Control::poke:
        return fingertip_pose(control, joints);
    default:
        return grip;
    }
}

std::optional<Rigid> locate_tracker(const RigState& rig, std::size_t slot) {
    return slot < rig.trackers.size() && rig.trackers[slot].tracked ? std::optional(rig.trackers[slot].pose)
                                                                    : std::nullopt;
}

/// Between the eyes, with -Z toward what they look at, and turned from the head as little as that allows.
std::optional<Rigid> locate_gaze(const RigState& rig) {
    constexpr Vec3 ahead{0, 0, -1};
    const Vec3 seen = rig.gaze ? inverse(rig.head) * *rig.gaze : ahead;
    const Quat turn = glm::length(seen) > 0 ? Quat(ahead, glm::normalize(seen)) : Rigid{}.orientation;
    return rig.head_tracked ? std::optional(rig.head * Rigid{.orientation = turn}) : std::nullopt;
}

std::optional<Rigid> locate_source(const Session& session, const Component& source, const RigState& rig) {
    const SessionInput& input = session.input;
    if (input.forced_devices[source.user] == nullptr) { // Switched off since the last sync.
        return std::nullopt;
    }
    if (const auto forced =
            input.forced_poses.empty() ? input.forced_poses.end() : input.forced_poses.find(full_path(source));
        forced != input.forced_poses.end()) {
        return forced->second;
    }
    if (source.user >= first_tracker_user) {
        return locate_tracker(rig, source.user - first_tracker_user);
    }
    if (source.user == eyes_user) {
        return locate_gaze(rig);
    }
    const ControllerState& hand = rig.hands.at(source.user);
    const Control control = source.source->control;
    if (source.profile->is_bare_hand) {
        return hand.joints ? std::optional(locate_bare_hand(control, source.user, *hand.joints, rig.head))
                           : std::nullopt;
    }
    if (!hand.tracked) {
        return std::nullopt;
    }
    const World& world = session.world;
    if (control == Control::pinch_pose || control == Control::poke) {
        return fingertip_pose(control, pose_holding_hand(source.user, hand.grip, world.palm_of(source.user, hand), {}));
    }
    return control == Control::aim    ? world.aim_of(source.user, hand)
           : control == Control::palm ? world.palm_of(source.user, hand)
                                      : hand.grip;
}

bool is_estimated(const Session& session, const Anchor& anchor, const RigState& rig) {
    const Component* source =
        anchor.action ? session.input.pose_source(*anchor.action, anchor.subaction_path) : nullptr;
    const bool by_role = source != nullptr && source->user >= first_tracker_user;
    if (const auto slot = by_role ? source->user - first_tracker_user : anchor.tracker) {
        return *slot < rig.trackers.size() && rig.trackers[*slot].estimated;
    }
    return source != nullptr && source->user < rig.hands.size() && rig.hands[source->user].estimated;
}

std::optional<Rigid> stage_from_anchor(const Session& session, const Anchor& anchor, const RigState& rig, XrTime time) {
    if (anchor.action) {
        const Component* source = session.input.pose_source(*anchor.action, anchor.subaction_path);
        return source != nullptr ? locate_source(session, *source, rig) : std::nullopt;
    }
    if (anchor.tracker) {
        return locate_tracker(rig, *anchor.tracker);
    }
    if (anchor.reference == XR_REFERENCE_SPACE_TYPE_VIEW) {
        return rig.head_tracked ? std::optional(rig.head) : std::nullopt;
    }
    if (anchor.reference == XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT) {
        return on_floor(session.world.local.at(time));
    }
    return anchor.reference == XR_REFERENCE_SPACE_TYPE_LOCAL ? session.world.local.at(time) : Rigid{};
}

/// Nothing while either end is untracked.
std::optional<Rigid> base_from_anchor(const Space& base, const Anchor& anchor, const RigState& rig, XrTime time) {
    // Two spaces on the same reference keep their relation, even while it is untracked.
    if (!anchor.action && anchor == base.anchor) {
        return inverse(base.anchor_from_space);
    }
    const std::optional<Rigid> from = stage_from_anchor(base.session, anchor, rig, time);
    const std::optional<Rigid> to = base.locate(rig, time);
    return from && to ? std::optional(inverse(*to) * *from) : std::nullopt;
}

std::vector<XrReferenceSpaceType> reference_spaces(const Session& session) {
    std::vector types{XR_REFERENCE_SPACE_TYPE_VIEW, XR_REFERENCE_SPACE_TYPE_LOCAL};
    if (session.world.has_stage) {
        types.push_back(XR_REFERENCE_SPACE_TYPE_STAGE);
    }
    if (session.instance.meets(local_floor_needs)) {
        types.push_back(XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT);
    }
    return types;
}

void check_reference_space(const Session& session, XrReferenceSpaceType type) {
    const std::vector types = reference_spaces(session);
    if (std::ranges::count(types, type) == 0) {
        refuse(XR_ERROR_REFERENCE_SPACE_UNSUPPORTED, type == XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT
                                                         ? "local floor space" + unmet(local_floor_needs)
                                                         : name_of(type));
    }
}

XrResult xrEnumerateReferenceSpaces(XrSession handle, std::uint32_t capacity, std::uint32_t* count,
                                    XrReferenceSpaceType* types) {
    return write_array(reference_spaces(find<Session>(handle)), capacity, count, types);
}

XrResult xrGetReferenceSpaceBoundsRect(XrSession handle, XrReferenceSpaceType type, XrExtent2Df* bounds) {
    check_reference_space(find<Session>(handle), type);
    const bool bounded = type == XR_REFERENCE_SPACE_TYPE_STAGE;
    checked(bounds) = bounded ? play_area : XrExtent2Df{};
    return bounded ? XR_SUCCESS : XR_SPACE_BOUNDS_UNAVAILABLE;
}

XrResult xrCreateReferenceSpace(XrSession handle, const XrReferenceSpaceCreateInfo* create_info, XrSpace* created) {
    auto& session = find<Session>(handle);
    const auto& info = checked(create_info, XR_TYPE_REFERENCE_SPACE_CREATE_INFO);
    check_reference_space(session, info.referenceSpaceType);
    return add_space(session, {.reference = info.referenceSpaceType}, info.poseInReferenceSpace, created);
}

XrResult xrCreateActionSpace(XrSession handle, const XrActionSpaceCreateInfo* create_info, XrSpace* created) {
    auto& session = find<Session>(handle);
    const auto& info = checked(create_info, XR_TYPE_ACTION_SPACE_CREATE_INFO);
    const auto& action = find<Action>(info.action).definition;
    require(action->type == XR_ACTION_TYPE_POSE_INPUT, XR_ERROR_ACTION_TYPE_MISMATCH);
    check_subaction_path(session.instance, action->subaction_paths, info.subactionPath);
    return add_space(session, {.action = action, .subaction_path = info.subactionPath}, info.poseInActionSpace,
                     created);
}

XrResult xrDestroySpace(XrSpace handle) {
    return destroy_child<Space>(handle);
}

std::optional<Rigid> pose_in(const Space& base, const Space& space, const RigState& rig, XrTime time) {
    const std::optional<Rigid> anchor = base_from_anchor(base, space.anchor, rig, time);
    return anchor ? std::optional(*anchor * space.anchor_from_space) : std::nullopt;
}

XrSpaceLocationData location_in(const Space& base, const Space& space, const RigState& rig, XrTime time) {
    const std::optional<Rigid> pose = pose_in(base, space, rig, time);
    const bool estimated =
        is_estimated(space.session, space.anchor, rig) || is_estimated(base.session, base.anchor, rig);
    return {!pose ? 0 : estimated ? only_valid : fully_tracked, to_xr(pose.value_or(Rigid{}))};
}

template <typename Velocity>
void write_velocity_in(const Space& base, const Space& space, bool is_located, const Movement& movement, XrTime time,
                       Velocity& velocity) {
    write_velocity(is_located ? pose_in(base, space, movement.from, time) : std::nullopt,
                   pose_in(base, space, movement.to, time), movement.seconds, velocity);
}

XrResult xrLocateSpace(XrSpace handle, XrSpace base_handle, XrTime time, XrSpaceLocation* output) {
    const auto& space = find<Space>(handle);
    const auto& base = find<Space>(base_handle);
    XrSpaceLocation& location = checked(output, XR_TYPE_SPACE_LOCATION);
    check_time(time);
    const Timeline& timeline = space.session.timeline;
    const XrSpaceLocationData found = location_in(base, space, timeline.rig_at(time), time);
    location.locationFlags = found.locationFlags;
    location.pose = found.pose;
    if (auto* velocity = find_in_chain<XrSpaceVelocity>(location.next, XR_TYPE_SPACE_VELOCITY)) {
        write_velocity_in(base, space, found.locationFlags != 0, timeline.movement_at(time), time, *velocity);
    }
    if (auto* sample = find_in_chain<XrEyeGazeSampleTimeEXT>(location.next, XR_TYPE_EYE_GAZE_SAMPLE_TIME_EXT)) {
        sample->time = time;
    }
    return space.session.success();
}

XrResult locate_spaces(XrSession handle, const XrSpacesLocateInfo* locate_info, XrSpaceLocations* output) {
    const auto& session = find<Session>(handle);
    const auto& info = checked(locate_info, XR_TYPE_SPACES_LOCATE_INFO);
    const XrSpaceLocations& locations = checked(output, XR_TYPE_SPACE_LOCATIONS);
    const auto* velocities = find_in_chain<XrSpaceVelocities>(locations.next, XR_TYPE_SPACE_VELOCITIES);
    const auto& base = find<Space>(info.baseSpace);
    require(info.spaceCount > 0 && locations.locationCount == info.spaceCount && locations.locations != nullptr);
    require(velocities == nullptr ||
            (velocities->velocityCount == info.spaceCount && velocities->velocities != nullptr));
    std::vector<const Space*> spaces;
    for (XrSpace space : checked_array(info.spaces, info.spaceCount)) {
        spaces.push_back(&find<Space>(space));
    }
    check_time(info.time);
    const RigState rig = session.timeline.rig_at(info.time);
    for (std::size_t i = 0; i < spaces.size(); ++i) {
        locations.locations[i] = location_in(base, *spaces[i], rig, info.time);
    }
    if (velocities != nullptr) {
        const Movement movement = session.timeline.movement_at(info.time);
        for (std::size_t i = 0; i < spaces.size(); ++i) {
            write_velocity_in(base, *spaces[i], locations.locations[i].locationFlags != 0, movement, info.time,
                              velocities->velocities[i]);
        }
    }
    return session.success();
}

/// As a core command it can be found by any instance, which the conformance suite checks.
XrResult xrLocateSpaces(XrSession handle, const XrSpacesLocateInfo* locate_info, XrSpaceLocations* output) {
    if (!find<Session>(handle).instance.has_extension(version_1_1)) {
        refuse(XR_ERROR_FUNCTION_UNSUPPORTED, "that command" + unmet({version_1_1}));
    }
    return locate_spaces(handle, locate_info, output);
}

XrResult xrLocateViews(XrSession handle, const XrViewLocateInfo* locate_info, XrViewState* output,
                       std::uint32_t capacity, std::uint32_t* count, XrView* views) {
    const auto& session = find<Session>(handle);
    const Headset& headset = session.world.headset;
    const auto& info = checked(locate_info, XR_TYPE_VIEW_LOCATE_INFO);
    XrViewState& state = checked(output, XR_TYPE_VIEW_STATE);
    const auto& base = find<Space>(info.space);
    check_view_configuration(info.viewConfigurationType);
    check_time(info.displayTime);
    const std::optional<Rigid> head = base_from_anchor(base, {XR_REFERENCE_SPACE_TYPE_VIEW},
                                                       session.timeline.rig_at(info.displayTime), info.displayTime);
    state.viewStateFlags = head ? fully_tracked : 0;
    std::size_t side = left;
    for (XrView& view : output_array(view_count, capacity, count, views)) {
        require(view.type == XR_TYPE_VIEW);
        view.pose = to_xr(head ? *head * headset.head_from_eye(side) : Rigid{});
        view.fov = headset.field_of_view(side++);
    }
    return session.success();
}

} // namespace

XrResult add_space(Session& session, Anchor anchor, const XrPosef& anchor_from_space, XrSpace* created) {
    auto space = std::make_unique<Space>(session);
    space->anchor = std::move(anchor);
    space->anchor_from_space = checked_pose(anchor_from_space);
    checked(created) = space->handle<XrSpace>();
    session.children.push_back(std::move(space));
    return XR_SUCCESS;
}

std::optional<Rigid> Space::locate(const RigState& rig, XrTime time) const {
    const std::optional<Rigid> place = stage_from_anchor(session, anchor, rig, time);
    return place ? std::optional(*place * anchor_from_space) : std::nullopt;
}

Commands spaces_commands() {
    return {SIMULATOR_COMMAND(xrEnumerateReferenceSpaces),
            SIMULATOR_COMMAND(xrGetReferenceSpaceBoundsRect),
            SIMULATOR_COMMAND(xrCreateReferenceSpace),
            SIMULATOR_COMMAND(xrCreateActionSpace),
            SIMULATOR_COMMAND(xrDestroySpace),
            SIMULATOR_COMMAND(xrLocateSpace),
            SIMULATOR_COMMAND(xrLocateSpaces),
            SIMULATOR_EXTENSION_COMMAND(xrLocateSpacesKHR, locate_spaces, XR_KHR_LOCATE_SPACES_EXTENSION_NAME),
            SIMULATOR_COMMAND(xrLocateViews)};
}

} // namespace marionette::simulator
