#pragma once

namespace marionette::gpu {

/// Follows volkLoadInstance. From then on, a FrameMeter charges the inside of each Vulkan call that a frame makes to
/// the driver, and nothing else.
void meter_vulkan_calls();

} // namespace marionette::gpu
