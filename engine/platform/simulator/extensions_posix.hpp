#pragma once

#include "engine/simulator/calls.hpp"

namespace marionette::simulator {

inline constexpr std::string_view opengl_es_extension = "XR_KHR_opengl_es_enable";
inline constexpr std::string_view egl_extension = "XR_MNDX_egl_enable";
inline constexpr std::string_view timespec_extension = "XR_KHR_convert_timespec_time";

// Each is defined in the file of the same name.
Commands opengl_es_commands();
Commands timespec_commands();

} // namespace marionette::simulator
