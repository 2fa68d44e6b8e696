#pragma once

#include "engine/input/controller_poses.hpp"
#include "engine/simulator/paths.hpp"

namespace marionette::simulator {

/// The simulated controller's input that drives a component. An `unused` component stays at zero.
enum class Control {
    unused,
    trigger,
    squeeze,
    stick,
    primary,
    secondary,
    menu,
    grip,
    aim,
    haptic,
    palm,
    pinch_pose,
    poke,
    pinch,
    grasp
};

/// One input or output, such as `input/trigger`, with the components that it has.
struct Source {
    std::string_view path; ///< Relative to the user path.
    std::vector<std::string_view> components;
    Control control = Control::unused;
    Control click = control;                     ///< Differs for a stick, whose click is a separate control.
    std::vector<std::size_t> users{left, right}; ///< The user paths that have it.
    std::size_t hand = left;                     ///< The hand that drives it, if it is not on a hand itself.
    std::string_view extension;                  ///< That a program must enable to bind it. Empty for none.
};

struct Profile {
    std::string_view path;
    std::string_view title;
    std::vector<Source> sources;

    [[nodiscard]] bool serves(std::size_t user) const;
};

/// All of OpenXR 1.0's and those of bare hands and trackers, in the order that the simulator prefers them.
[[nodiscard]] const std::vector<Profile>& profiles();

/// The fallback profile, which any controller can emulate.
inline constexpr std::string_view simple_controller = "/interaction_profiles/khr/simple_controller";

inline constexpr std::string_view hand_interaction_profile = "/interaction_profiles/ext/hand_interaction_ext";

inline constexpr std::string_view tracker_profile = "/interaction_profiles/htc/vive_tracker_htcx";

/// A tracker with a serial has no role, and is only in XR_MNDX_xdev_space's list.
[[nodiscard]] inline bool has_role(const TrackerState& tracker) {
    return tracker.exists && tracker.serial.front() == 0;
}

/// Null for a profile that the simulator lacks.
[[nodiscard]] const Profile* find_profile(std::string_view path);

/// One input or output of a device that an action can be bound to.
struct Component {
    std::size_t user = left;
    const Profile* profile = nullptr;
    const Source* source = nullptr;
    std::string_view name; ///< Such as `click`. Empty for the source as a whole.
};

[[nodiscard]] std::string full_path(const Component& component);

/// What a full binding path names; nothing if the profile lacks it.
[[nodiscard]] std::optional<Component> find_component(const Profile& profile, std::string_view path);

/// If `component` names a whole source, picks the component for the action's type. False if there is none.
[[nodiscard]] bool fit_to_action(Component& component, XrActionType type);

/// By the components' full paths.
using ForcedValues = std::map<std::string, float>;

/// The component's value as an action of that type reads it. A boolean or a float is in x.
[[nodiscard]] glm::vec2 read_component(const Component& component, XrActionType type, const RigState& rig,
                                       ControllerKind kind, const ForcedValues& forced);

} // namespace marionette::simulator
