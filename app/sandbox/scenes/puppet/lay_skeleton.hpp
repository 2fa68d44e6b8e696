#pragma once

#include <marionette/skeleton.hpp>

namespace marionette::sandbox::puppet {

// In metres.
inline constexpr double thigh_length = 0.42;
inline constexpr double shin_length = 0.41;
inline constexpr double ankle_height = 0.08;
inline constexpr double upper_arm_length = 0.29;
inline constexpr double forearm_length = 0.26;

/// The lay figure's joints. Its left is +X, and a limb lies along -Y in its joint's frame.
[[nodiscard]] Skeleton make_lay_skeleton();

} // namespace marionette::sandbox::puppet
