#pragma once

#include "engine/gpu/device.hpp"
#include "engine/timing/frame_cost.hpp"

namespace marionette::gpu {

/// Times the stages of one submission with timestamp queries. On a queue without timestamps, all read zero.
class GpuTimer {
public:
    explicit GpuTimer(const Gpu& gpu);

    void begin(VkCommandBuffer commands);

    /// Call for every stage in order, after `begin`. Without a `begin`, it records nothing.
    void end(VkCommandBuffer commands, timing::GpuStage stage) const;

    /// Seconds by stage, once the submission has finished; zero if it was not timed.
    [[nodiscard]] std::array<double, timing::gpu_stage_names.size()> take_times();

private:
    const Gpu& gpu_;
    std::uint32_t clock_bits_;
    Owned<VkQueryPool> pool_;
    bool begun_ = false;
};

} // namespace marionette::gpu
