#pragma once

#include "engine/simulator/graphics/graphics.hpp"

namespace marionette::simulator {

inline constexpr std::string_view d3d11_extension = "XR_KHR_D3D11_enable";
inline constexpr std::string_view d3d12_extension = "XR_KHR_D3D12_enable";
inline constexpr std::string_view performance_counter_extension = "XR_KHR_win32_convert_performance_counter_time";

// Each is defined in the file of the same name.
Commands d3d11_setup_commands();
Commands d3d12_setup_commands();
Commands performance_counter_commands();

// As `bind_vulkan`.
[[nodiscard]] std::unique_ptr<Graphics> bind_d3d11(const Instance& instance, const void* chain);
[[nodiscard]] std::unique_ptr<Graphics> bind_d3d12(const Instance& instance, const void* chain);

} // namespace marionette::simulator
