#pragma once

#include "engine/input/trackers.hpp"

#include <glm/vec2.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace marionette::inline input {

/// Indices into every pair of hands or eyes.
inline constexpr std::size_t left = 0;
inline constexpr std::size_t right = 1;
inline constexpr std::array<std::size_t, 2> both_sides{left, right};
inline constexpr std::array<std::string_view, 2> side_names{"left", "right"};

struct Buttons {
    float trigger = 0;  ///< 0 to 1.
    float squeeze = 0;  ///< 0 to 1.
    glm::vec2 stick{0}; ///< -1 to 1; right and forward are positive.
    bool primary = false;
    bool secondary = false;
    bool menu = false;
};

/// The joints of XR_EXT_hand_tracking, in its order. A finger has five, from the metacarpal to the tip, and the thumb
/// four. At each, -Z points to the fingertip and +Y out of the back of the hand.
namespace hand_joint {
inline constexpr std::size_t palm = 0;
inline constexpr std::size_t wrist = 1;
inline constexpr std::size_t thumb = 2; ///< This and the next four are metacarpals.
inline constexpr std::size_t index = 6;
inline constexpr std::size_t middle = 11;
inline constexpr std::size_t ring = 16;
inline constexpr std::size_t little = 21;
inline constexpr std::size_t thumb_tip = 5;
inline constexpr std::size_t index_tip = 10;
inline constexpr std::size_t count = 26;
} // namespace hand_joint

/// In the same space as the grip, not relative to their parents.
using HandJoints = std::array<Rigid, hand_joint::count>;

struct ControllerState {
    Rigid grip;
    Buttons buttons;
    bool tracked = true;              ///< Of the controller. A bare hand has joints and no tracked controller.
    std::optional<Rigid> aim;         ///< By default, the simulated device's.
    std::optional<HandJoints> joints; ///< While the hand itself is seen.
    std::optional<Rigid> palm;        ///< In the grip's frame. By default, the simulated device's.
    bool estimated = false;           ///< Its pose is valid, but reported as not tracked.
    bool is_held = true;              ///< The controller is awake and in the hand, whether tracked or not.
};

/// A headset, two controllers and any trackers at one moment, in stage space: what a take or the mouse tells the
/// simulator.
struct RigState {
    Rigid head;
    bool head_tracked = true;
    std::array<ControllerState, 2> hands;
    TrackerStates trackers{};
    std::optional<Vec3> gaze; ///< The point that the eyes look at. By default, they look straight ahead.
};

/// Someone standing at the origin with eyes at 1.6 m, facing -Z, with both hands held out in view.
[[nodiscard]] RigState standing_rig();

} // namespace marionette::inline input
