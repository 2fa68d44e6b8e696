#pragma once

#include "engine/simulator/calls.hpp"

namespace marionette::simulator {

inline constexpr std::string_view performance_counter_extension = "XR_KHR_win32_convert_performance_counter_time";

// Each is defined in the file of the same name.
Commands performance_counter_commands();

} // namespace marionette::simulator
