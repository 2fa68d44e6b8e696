#pragma once

namespace marionette::gpu {

/// Call after volkLoadInstance. A FrameMeter then counts the time inside Vulkan calls as the driver's instead of ours.
void meter_vulkan_calls();

} // namespace marionette::gpu
