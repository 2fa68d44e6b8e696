#pragma once

#include <string_view>

namespace marionette::gpu {

/// Whether MARIONETTE_VALIDATE asks for the Vulkan and OpenXR validation layers.
[[nodiscard]] bool validation_wanted();

/// Prints and counts a layer's message. Safe from any thread.
void report_validation(std::string_view api, std::string_view message);

[[nodiscard]] int validation_message_count();

} // namespace marionette::gpu
