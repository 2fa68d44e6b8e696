// The extensions that only one operating system has. engine/platform/simulator defines these for each.
#pragma once

#include "engine/simulator/extensions.hpp"
#include "engine/simulator/graphics/graphics.hpp"

namespace marionette::simulator {

[[nodiscard]] std::vector<Extension> system_extensions();
[[nodiscard]] Commands system_commands();

/// As `bind_vulkan`, for the system's own graphics APIs.
[[nodiscard]] std::unique_ptr<Graphics> bind_system_graphics(const Instance& instance, const void* chain);

} // namespace marionette::simulator
