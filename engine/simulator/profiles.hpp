#pragma once

#include "engine/input/controller_poses.hpp"
#include "engine/simulator/extensions.hpp"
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
    grasp,
    thumb ///< Whether it is on any control.
};

/// One input or output, such as `input/trigger`, with the components that it has. Those that an extension adds are
/// listed as another Source with the same path.
struct Source {
    std::string_view path; ///< Relative to the user path.
    std::vector<std::string_view> components;
    Control control = Control::unused;
    Control click = control;                     ///< Differs for a stick, whose click is a separate control.
    std::vector<std::size_t> users{left, right}; ///< The user paths that have it.
    std::size_t hand = left;                     ///< The hand that drives it, if it is not on a hand itself.
    Needs needs;                                 ///< To bind it, besides its profile's.
};

struct Profile {
    std::string_view path;
    std::string_view title;
    std::vector<Source> sources;
    Needs needs;
    bool is_bare_hand = false;

    [[nodiscard]] bool serves(std::size_t user) const;
};

/// In the order that the simulator prefers them.
[[nodiscard]] const std::vector<Profile>& profiles();

/// The components that XR_EXT_dpad_binding adds, anticlockwise from the right. Only a trackpad has the last.
inline constexpr std::array<std::string_view, 5> dpad_directions{"dpad_right", "dpad_up", "dpad_left", "dpad_down",
                                                                 "dpad_center"};

/// The fallback profile, which any controller can emulate.
inline constexpr std::string_view simple_controller = "/interaction_profiles/khr/simple_controller";

/// A tracker with a serial has no role, and is only in XR_MNDX_xdev_space's list.
[[nodiscard]] inline bool has_role(const TrackerState& tracker) {
    return tracker.exists && tracker.serial.front() == 0;
}

/// Null for a profile that the simulator lacks.
[[nodiscard]] const Profile* find_profile(std::string_view path);

} // namespace marionette::simulator
