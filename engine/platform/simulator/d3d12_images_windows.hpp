#pragma once

#include "engine/platform/simulator/d3d12_device_windows.hpp"

namespace marionette::simulator {

/// Swapchains as textures on the program's own device.
[[nodiscard]] std::unique_ptr<Graphics> make_d3d12_graphics(D3d12Device device);

} // namespace marionette::simulator
