#pragma once

#include "ik/skeleton/rigid.hpp"

#include <glm/vec2.hpp>

#include <array>
#include <cstddef>

namespace marionette {

/// Indices into every pair of hands or eyes.
inline constexpr std::size_t left = 0;
inline constexpr std::size_t right = 1;
inline constexpr std::array<std::size_t, 2> both_sides{left, right};
inline constexpr std::array<const char*, 2> side_names{"left", "right"};

struct Buttons {
    float trigger = 0;  ///< 0 to 1.
    float squeeze = 0;  ///< 0 to 1.
    glm::vec2 stick{0}; ///< -1 to 1; right and forward are positive.
    bool primary = false;
    bool secondary = false;
    bool menu = false;
};

struct ControllerState {
    Rigid grip;
    Buttons buttons;
    bool tracked = true;
};

/// A headset and two controllers at one moment, in stage space: what a take or the mouse tells the simulator.
struct RigState {
    Rigid head;
    bool head_tracked = true;
    std::array<ControllerState, 2> hands;
};

/// Someone standing at the origin with eyes at 1.6 m, facing -Z, with both hands held out in view.
[[nodiscard]] RigState standing_rig();

/// Where a simulated controller points: along the extended index finger, 60 degrees below the grip's -Z.
[[nodiscard]] Rigid simulated_grip_from_aim();

} // namespace marionette
