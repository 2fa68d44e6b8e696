#include "engine/xr/controllers.hpp"

#include <fmt/format.h>

namespace marionette::xr {
namespace {

/// The components that a profile binds, below `input/`. Empty where it has none; pairs are left and right.
struct Profile {
    const char* path;
    const char* trigger;
    const char* squeeze;
    const char* stick;
    std::array<const char*, 2> primary;
    std::array<const char*, 2> secondary;
    std::array<const char*, 2> menu;
};

// clang-format off
constexpr std::array<Profile, 5> profiles{{
    {"oculus/touch_controller", "trigger/value", "squeeze/value", "thumbstick",
        {"x/click", "a/click"}, {"y/click", "b/click"}, {"menu/click", "system/click"}},
    {"valve/index_controller", "trigger/value", "squeeze/value", "thumbstick",
        {"a/click", "a/click"}, {"b/click", "b/click"}, {"", ""}},
    {"htc/vive_controller", "trigger/value", "squeeze/click", "trackpad",
        {"trackpad/click", "trackpad/click"}, {"", ""}, {"menu/click", "menu/click"}},
    {"microsoft/motion_controller", "trigger/value", "squeeze/click", "thumbstick",
        {"trackpad/click", "trackpad/click"}, {"", ""}, {"menu/click", "menu/click"}},
    // Its one button has to both point and grab.
    {"khr/simple_controller", "select/click", "select/click", "",
        {"", ""}, {"", ""}, {"menu/click", "menu/click"}},
}};
// clang-format on

XrPath to_path(XrInstance instance, const std::string& text) {
    XrPath path = XR_NULL_PATH;
    check(xrStringToPath(instance, text.c_str(), &path), "name a controller's part");
    return path;
}

std::optional<Rigid> tracked_pose(XrSpace space, XrSpace world, XrTime time) {
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    call("locate a controller", xrLocateSpace, space, world, time, &location);
    // A position that is valid but not tracked is the runtime's guess, and may drift and then snap.
    const bool tracked = (location.locationFlags & XR_SPACE_LOCATION_POSITION_TRACKED_BIT) != 0;
    return tracked ? valid_pose(location.locationFlags, location.pose) : std::nullopt;
}

} // namespace

Controllers::Controllers(const Runtime& runtime, const Session& session)
    : session_(session), hand_paths_{to_path(runtime, "/user/hand/left"), to_path(runtime, "/user/hand/right")},
      set_(make_owned<XrInstance>(runtime, xrCreateActionSet, xrDestroyActionSet,
                                  XrActionSetCreateInfo{XR_TYPE_ACTION_SET_CREATE_INFO, nullptr, "hands", "Hands"},
                                  "make the action set")) {
    create_actions();
    suggest_bindings(runtime);
    XrActionSet set = set_.get();
    const XrSessionActionSetsAttachInfo attach{
        .type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, .countActionSets = 1, .actionSets = &set};
    check(xrAttachSessionActionSets(session_, &attach), "attach the actions");

    for (const XrPath hand : hand_paths_) {
        const auto space = [&](Action action) {
            const XrActionSpaceCreateInfo info{
                XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, actions_[action], hand, {.orientation = {0, 0, 0, 1}}};
            return make_owned(session_, xrCreateActionSpace, xrDestroySpace, info, "make a controller's space");
        };
        grip_spaces_.push_back(space(grip));
        aim_spaces_.push_back(space(aim));
    }
}

void Controllers::create_actions() {
    const auto create = [&](Action action, XrActionType type, std::string_view name, std::string_view label) {
        XrActionCreateInfo info{.type = XR_TYPE_ACTION_CREATE_INFO,
                                .actionType = type,
                                .countSubactionPaths = gpu::count_of(hand_paths_),
                                .subactionPaths = hand_paths_.data()};
        name.copy(info.actionName, sizeof info.actionName - 1);
        label.copy(info.localizedActionName, sizeof info.localizedActionName - 1);
        check(xrCreateAction(set_.get(), &info, &actions_[action]), "make an action");
    };
    create(grip, XR_ACTION_TYPE_POSE_INPUT, "grip", "Hand");
    create(aim, XR_ACTION_TYPE_POSE_INPUT, "aim", "Pointer");
    create(trigger, XR_ACTION_TYPE_FLOAT_INPUT, "trigger", "Select");
    create(squeeze, XR_ACTION_TYPE_FLOAT_INPUT, "squeeze", "Grab");
    create(stick, XR_ACTION_TYPE_VECTOR2F_INPUT, "stick", "Stick");
    create(primary, XR_ACTION_TYPE_BOOLEAN_INPUT, "primary", "Bring the scene here");
    create(secondary, XR_ACTION_TYPE_BOOLEAN_INPUT, "secondary", "Show or hide the panel");
    create(menu, XR_ACTION_TYPE_BOOLEAN_INPUT, "menu", "Menu");
    create(haptic, XR_ACTION_TYPE_VIBRATION_OUTPUT, "haptic", "Vibration");
}

void Controllers::suggest_bindings(XrInstance instance) const {
    for (const Profile& profile : profiles) {
        std::vector<XrActionSuggestedBinding> bindings;
        for (const std::size_t side : both_sides) {
            const auto bind = [&](Action action, std::string_view component) {
                if (!component.empty()) {
                    const auto path = fmt::format("/user/hand/{}/{}/{}", side_names[side],
                                                  action == haptic ? "output" : "input", component);
                    bindings.push_back({actions_[action], to_path(instance, path)});
                }
            };
            bind(grip, "grip/pose");
            bind(aim, "aim/pose");
            bind(haptic, "haptic");
            bind(trigger, profile.trigger);
            bind(squeeze, profile.squeeze);
            bind(stick, profile.stick);
            bind(primary, profile.primary[side]);
            bind(secondary, profile.secondary[side]);
            bind(menu, profile.menu[side]);
        }
        const XrInteractionProfileSuggestedBinding suggestion{
            .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
            .interactionProfile = to_path(instance, std::string("/interaction_profiles/") + profile.path),
            .countSuggestedBindings = gpu::count_of(bindings),
            .suggestedBindings = bindings.data()};
        check(xrSuggestInteractionProfileBindings(instance, &suggestion), "bind the controllers");
    }
}

void Controllers::read(XrSpace world, XrTime time, std::array<HandInput, 2>& hands) const {
    const XrActiveActionSet active{set_.get(), XR_NULL_PATH};
    const XrActionsSyncInfo sync{
        .type = XR_TYPE_ACTIONS_SYNC_INFO, .countActiveActionSets = 1, .activeActionSets = &active};
    call("read the controllers", xrSyncActions, session_, &sync);
    for (const std::size_t side : both_sides) {
        HandInput& hand = hands[side];
        const std::optional<Rigid> grip_pose = tracked_pose(grip_spaces_[side].get(), world, time);
        hand.tracked = grip_pose.has_value();
        if (grip_pose) {
            hand.grip = *grip_pose;
            hand.aim = tracked_pose(aim_spaces_[side].get(), world, time).value_or(hand.aim);
        }
        read_buttons(side, hand.buttons);
    }
}

void Controllers::read_buttons(std::size_t side, Buttons& buttons) const {
    const auto read = [&](Action action, auto get_state, auto state, auto& value) {
        const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, actions_[action], hand_paths_[side]};
        call("read a button", get_state, session_, &info, &state);
        if (state.isActive == XR_TRUE) {
            value = state.currentState;
        }
    };
    const XrActionStateFloat level{XR_TYPE_ACTION_STATE_FLOAT};
    const XrActionStateBoolean pressed{XR_TYPE_ACTION_STATE_BOOLEAN};
    XrVector2f tilt{buttons.stick.x, buttons.stick.y};
    read(trigger, xrGetActionStateFloat, level, buttons.trigger);
    read(squeeze, xrGetActionStateFloat, level, buttons.squeeze);
    read(stick, xrGetActionStateVector2f, XrActionStateVector2f{XR_TYPE_ACTION_STATE_VECTOR2F}, tilt);
    read(primary, xrGetActionStateBoolean, pressed, buttons.primary);
    read(secondary, xrGetActionStateBoolean, pressed, buttons.secondary);
    read(menu, xrGetActionStateBoolean, pressed, buttons.menu);
    buttons.stick = {tilt.x, tilt.y};
}

void Controllers::vibrate(const Haptics& pulses) const {
    for (const std::size_t side : both_sides) {
        if (pulses[side].amplitude > 0) {
            const XrHapticActionInfo info{XR_TYPE_HAPTIC_ACTION_INFO, nullptr, actions_[haptic], hand_paths_[side]};
            const XrHapticVibration vibration{.type = XR_TYPE_HAPTIC_VIBRATION,
                                              .duration = static_cast<XrDuration>(pulses[side].seconds * 1e9),
                                              .frequency = XR_FREQUENCY_UNSPECIFIED,
                                              .amplitude = pulses[side].amplitude};
            call("vibrate a controller", xrApplyHapticFeedback, session_, &info,
                 reinterpret_cast<const XrHapticBaseHeader*>(&vibration));
        }
    }
}

} // namespace marionette::xr
