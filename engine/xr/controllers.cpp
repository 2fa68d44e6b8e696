#include "engine/xr/controllers.hpp"

#include "ik/body/sides.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace marionette::xr {
namespace {

XrSpaceLocation locate(XrSpace space, XrSpace base, XrTime time) {
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    call("locate a controller", xrLocateSpace, space, base, time, &location);
    return location;
}

std::optional<Rigid> pose_of(const XrSpaceLocation& location) {
    return valid_pose(location.locationFlags, location.pose);
}

/// A runtime that knows no palm pose for a controller may give its grip, which no hand could hold that way.
bool is_plausible_palm(const Rigid& right_palm) {
    constexpr double farthest_m = 0.1;
    constexpr double most_tilt = glm::radians(75.0);
    return glm::length(right_palm.position) < farthest_m &&
           angle_between(hand_from_palm(right_palm).orientation, Rigid{}.orientation) < most_tilt;
}

bool is_near(const Rigid& first, const Rigid& second) {
    return glm::distance(first.position, second.position) < 0.001 &&
           angle_between(first.orientation, second.orientation) < glm::radians(0.5);
}

} // namespace

Controllers::Controllers(const Runtime& runtime, const Session& session)
    : session_(session), hands_{{{to_path(runtime, "/user/hand/left")}, {to_path(runtime, "/user/hand/right")}}},
      set_(make_owned<XrInstance>(runtime, xrCreateActionSet, xrDestroyActionSet,
                                  XrActionSetCreateInfo{XR_TYPE_ACTION_SET_CREATE_INFO, nullptr, "hands", "Hands"},
                                  "make the action set")) {
    create_actions();
    for (const InteractionProfile& profile : interaction_profiles) {
        if (profile.extension.empty() || runtime.has(profile.extension)) {
            attempt(fmt::format("{} is left unbound", profile.path), [&] { suggest_bindings(runtime, profile); });
        }
    }
}

void Controllers::attach() {
    XrActionSet set = set_.get();
    const XrSessionActionSetsAttachInfo attach{
        .type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, .countActionSets = 1, .actionSets = &set};
    check(xrAttachSessionActionSets(session_, &attach), "attach the actions");
    for (Hand& hand : hands_) {
        for (const Action action : {grip, aim, palm}) {
            const XrActionSpaceCreateInfo info{
                XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, actions_[action], hand.path, {.orientation = {0, 0, 0, 1}}};
            hand.spaces.push_back(
                make_owned(session_, xrCreateActionSpace, xrDestroySpace, info, "make a controller's space"));
        }
    }
}

void Controllers::create_actions() {
    const std::array hand_paths{hands_[left].path, hands_[right].path};
    const auto create = [&](Action action, XrActionType type, std::string_view name, std::string_view label) {
        XrActionCreateInfo info{.type = XR_TYPE_ACTION_CREATE_INFO,
                                .actionType = type,
                                .countSubactionPaths = gpu::count_of(hand_paths),
                                .subactionPaths = hand_paths.data()};
        name.copy(info.actionName, sizeof info.actionName - 1);
        label.copy(info.localizedActionName, sizeof info.localizedActionName - 1);
        check(xrCreateAction(set_.get(), &info, &actions_[action]), "make an action");
    };
    create(grip, XR_ACTION_TYPE_POSE_INPUT, "grip", "Hand");
    create(aim, XR_ACTION_TYPE_POSE_INPUT, "aim", "Pointer");
    create(palm, XR_ACTION_TYPE_POSE_INPUT, "palm", "Palm");
    create(trigger, XR_ACTION_TYPE_FLOAT_INPUT, "trigger", "Select");
    create(squeeze, XR_ACTION_TYPE_FLOAT_INPUT, "squeeze", "Grab");
    create(force, XR_ACTION_TYPE_FLOAT_INPUT, "force", "Grab by force");
    create(stick, XR_ACTION_TYPE_VECTOR2F_INPUT, "stick", "Stick");
    create(primary, XR_ACTION_TYPE_BOOLEAN_INPUT, "primary", "Bring the scene here");
    create(secondary, XR_ACTION_TYPE_BOOLEAN_INPUT, "secondary", "Show or hide the panel");
    create(menu, XR_ACTION_TYPE_BOOLEAN_INPUT, "menu", "Menu");
    create(haptic, XR_ACTION_TYPE_VIBRATION_OUTPUT, "haptic", "Vibration");
}

void Controllers::suggest_bindings(const Runtime& runtime, const InteractionProfile& profile) {
    const XrPath profile_path = to_path(runtime, fmt::format("/interaction_profiles/{}", profile.path));
    const auto suggest = [&](bool with_palm) {
        std::vector<XrActionSuggestedBinding> bindings;
        for (const std::size_t side : both_sides) {
            const auto bind = [&](Action action, std::string_view component) {
                if (!component.empty()) {
                    const auto path = fmt::format("/user/hand/{}/{}/{}", side_names[side],
                                                  action == haptic ? "output" : "input", component);
                    bindings.push_back({actions_[action], to_path(runtime, path)});
                }
            };
            bind(grip, "grip/pose");
            bind(aim, "aim/pose");
            bind(palm, with_palm ? "palm_ext/pose" : "");
            bind(haptic, profile.is_bare() ? "" : "haptic");
            bind(trigger, profile.trigger);
            bind(profile.squeezes_by_force() ? force : squeeze, profile.squeeze);
            bind(squeeze, profile.is_bare() ? profile.trigger : ""); // A pinch grabs, as a fist does.
            bind(stick, profile.stick);
            bind(primary, profile.primary[side]);
            bind(secondary, profile.secondary[side]);
            bind(menu, profile.menu[side]);
        }
        const XrInteractionProfileSuggestedBinding suggestion{.type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
                                                              .interactionProfile = profile_path,
                                                              .countSuggestedBindings = gpu::count_of(bindings),
                                                              .suggestedBindings = bindings.data()};
        return xrSuggestInteractionProfileBindings(runtime, &suggestion);
    };
    // One path that the runtime does not know fails them all, and not every runtime has a palm for every profile.
    if (!runtime.has(XR_EXT_PALM_POSE_EXTENSION_NAME) || XR_FAILED(suggest(true))) {
        check(suggest(false), "bind a controller");
    }
    suggested_.emplace_back(profile_path, &profile);
}

std::array<Holding, 2> Controllers::read(XrSpace world, XrTime time, std::array<HandInput, 2>& hands) {
    const XrActiveActionSet active{set_.get(), XR_NULL_PATH};
    const XrActionsSyncInfo sync{
        .type = XR_TYPE_ACTIONS_SYNC_INFO, .countActiveActionSets = 1, .activeActionSets = &active};
    const bool focused = call("read the controllers", xrSyncActions, session_, &sync) != XR_SESSION_NOT_FOCUSED;
    std::array<Holding, 2> holding{};
    for (const std::size_t side : both_sides) {
        Hand& own = hands_[side];
        HandInput& hand = hands[side];
        own.profile = current_profile(own);
        const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, actions_[grip], own.path};
        XrActionStatePose state{XR_TYPE_ACTION_STATE_POSE};
        call("read a controller", xrGetActionStatePose, session_, &info, &state);
        if (state.isActive == XR_TRUE) {
            holding[side] = own.profile != nullptr && own.profile->is_bare() ? Holding::bare : Holding::controller;
        }

        const XrSpaceLocation location = locate(own.spaces[grip].get(), world, time);
        const std::optional<Rigid> grip_pose = pose_of(location);
        hand.tracked = grip_pose.has_value();
        hand.estimated = grip_pose && (location.locationFlags & XR_SPACE_LOCATION_POSITION_TRACKED_BIT) == 0;
        if (grip_pose) {
            hand.grip = *grip_pose;
            hand.aim = pose_of(locate(own.spaces[aim].get(), world, time)).value_or(hand.aim);
            read_palm(side, time, hand);
        }
        if (focused) {
            read_buttons(own, hand.buttons);
        }
    }
    return holding;
}

const InteractionProfile* Controllers::current_profile(const Hand& hand) const {
    XrInteractionProfileState state{XR_TYPE_INTERACTION_PROFILE_STATE};
    call("ask which controller is held", xrGetCurrentInteractionProfile, session_, hand.path, &state);
    const auto found =
        std::ranges::find_if(suggested_, [&](const auto& each) { return each.first == state.interactionProfile; });
    return found != suggested_.end() ? found->second : nullptr;
}

void Controllers::read_palm(std::size_t side, XrTime time, HandInput& hand) {
    Hand& own = hands_[side];
    const std::optional<Rigid> given = pose_of(locate(own.spaces[palm].get(), own.spaces[grip].get(), time));
    own.has_own_palm = given && is_plausible_palm(ik::as_right(side, *given));
    const ControllerKind kind = own.profile != nullptr ? own.profile->kind : ControllerKind::other;
    Rigid now = given && own.has_own_palm ? *given : controller_poses(kind, side).palm;

    // It is fixed on a controller, but for rounding, which must neither shake the hand nor fill a recording.
    if (is_near(now, controller_poses(ControllerKind::generic, side).palm)) {
        hand.palm.reset();
    } else if (!hand.palm || !is_near(now, *hand.palm)) {
        constexpr double steps_per_metre = 1e4;
        now.position = glm::round(now.position * steps_per_metre) / steps_per_metre;
        hand.palm = repeatable(now);
    }
}

void Controllers::read_buttons(const Hand& hand, Buttons& buttons) const {
    const auto read = [&](Action action, auto get_state, auto state) {
        const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, actions_[action], hand.path};
        call("read a button", get_state, session_, &info, &state);
        return state.isActive == XR_TRUE ? state.currentState : decltype(state.currentState){};
    };
    const auto level = [&](Action action) {
        return read(action, xrGetActionStateFloat, XrActionStateFloat{XR_TYPE_ACTION_STATE_FLOAT});
    };
    const auto is_down = [&](Action action) {
        return read(action, xrGetActionStateBoolean, XrActionStateBoolean{XR_TYPE_ACTION_STATE_BOOLEAN}) == XR_TRUE;
    };
    // The whole range of the force sensor is far more than anyone holds for long.
    const float least_force = buttons.squeeze == 1 ? 0.05F : 0.15F;
    const XrVector2f tilt = read(stick, xrGetActionStateVector2f, XrActionStateVector2f{XR_TYPE_ACTION_STATE_VECTOR2F});
    buttons = {level(trigger),     level(force) >= least_force ? 1 : level(squeeze),
               {tilt.x, tilt.y},   is_down(primary),
               is_down(secondary), is_down(menu)};
}

void Controllers::vibrate(const Haptics& pulses) const {
    for (const std::size_t side : both_sides) {
        if (pulses[side].amplitude > 0) {
            const XrHapticActionInfo info{XR_TYPE_HAPTIC_ACTION_INFO, nullptr, actions_[haptic], hands_[side].path};
            const XrHapticVibration vibration{.type = XR_TYPE_HAPTIC_VIBRATION,
                                              .duration = static_cast<XrDuration>(pulses[side].seconds * 1e9),
                                              .frequency = XR_FREQUENCY_UNSPECIFIED,
                                              .amplitude = pulses[side].amplitude};
            attempt("going on without", [&] {
                call("vibrate a controller", xrApplyHapticFeedback, session_, &info,
                     reinterpret_cast<const XrHapticBaseHeader*>(&vibration));
            });
        }
    }
}

} // namespace marionette::xr
