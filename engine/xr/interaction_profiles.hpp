#pragma once

#include "engine/input/controller_poses.hpp"
#include "engine/simulator/protocol/newer_openxr.hpp"

namespace marionette::xr {

/// The components that we bind for a kind of controller, below `input/`. Empty where it has none; pairs are left and
/// right.
struct InteractionProfile {
    std::string_view path;
    ControllerKind kind; ///< For the palm pose, if the runtime gives none.
    std::string_view trigger;
    std::string_view squeeze;
    std::string_view stick;
    std::array<std::string_view, 2> primary;
    std::array<std::string_view, 2> secondary;
    std::array<std::string_view, 2> menu;
    std::string_view extension; ///< That brings the profile. Empty for OpenXR 1.0's own.

    [[nodiscard]] bool is_bare() const { return extension == XR_EXT_HAND_INTERACTION_EXTENSION_NAME; }
    [[nodiscard]] bool squeezes_by_force() const { return squeeze.ends_with("force"); }
};

// clang-format off
inline constexpr std::array<InteractionProfile, 6> interaction_profiles{{
    {"oculus/touch_controller", ControllerKind::touch, "trigger/value", "squeeze/value", "thumbstick",
        {"x/click", "a/click"}, {"y/click", "b/click"}, {"menu/click", "system/click"}},
    // Its squeeze/value is capacitive, and 1 as soon as the fingers rest on the handle.
    {"valve/index_controller", ControllerKind::index, "trigger/value", "squeeze/force", "thumbstick",
        {"a/click", "a/click"}, {"b/click", "b/click"}},
    {"htc/vive_controller", ControllerKind::vive, "trigger/value", "squeeze/click", "trackpad",
        {"trackpad/click", "trackpad/click"}, {}, {"menu/click", "menu/click"}},
    {"microsoft/motion_controller", ControllerKind::other, "trigger/value", "squeeze/click", "thumbstick",
        {"trackpad/click", "trackpad/click"}, {}, {"menu/click", "menu/click"}},
    // Its one button has to both point and grab.
    {"khr/simple_controller", ControllerKind::other, "select/click", "select/click", "",
        {}, {}, {"menu/click", "menu/click"}},
    {"ext/hand_interaction_ext", ControllerKind::other, "pinch_ext/value", "grasp_ext/value", "",
        {}, {}, {}, XR_EXT_HAND_INTERACTION_EXTENSION_NAME},
}};
// clang-format on

} // namespace marionette::xr
