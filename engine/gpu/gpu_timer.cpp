#include "engine/gpu/gpu_timer.hpp"

namespace marionette::gpu {

constexpr std::uint32_t stamp_count = timing::gpu_stage_names.size() + 1;
// After a pass with two views, Mesa 25.0's software driver writes a stamp to the next query too.
constexpr std::uint32_t query_count = stamp_count + 1;

GpuTimer::GpuTimer(const Gpu& gpu)
    : gpu_(gpu), clock_bits_(queue_families(gpu.physical())[gpu.queue_family()].timestampValidBits),
      pool_(make_owned(gpu, vkCreateQueryPool, vkDestroyQueryPool,
                       VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                             .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                             .queryCount = query_count},
                       "make a timer")) {}

void GpuTimer::begin(VkCommandBuffer commands) {
    begun_ = clock_bits_ > 0;
    if (begun_) {
        vkCmdResetQueryPool(commands, pool_, 0, query_count);
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_, 0);
    }
}

void GpuTimer::end(VkCommandBuffer commands, timing::GpuStage stage) const {
    if (begun_) {
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_,
                            static_cast<std::uint32_t>(stage) + 1);
    }
}

std::array<double, timing::gpu_stage_names.size()> GpuTimer::take_times() {
    std::array<double, timing::gpu_stage_names.size()> seconds{};
    if (!std::exchange(begun_, false)) {
        return seconds;
    }
    std::array<std::uint64_t, stamp_count> stamps{};
    check(vkGetQueryPoolResults(gpu_, pool_, 0, stamp_count, sizeof stamps, stamps.data(), sizeof stamps[0],
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "read the GPU's clock");
    const std::uint64_t wrap = UINT64_MAX >> (64 - clock_bits_);
    for (std::size_t stage = 0; stage < seconds.size(); ++stage) {
        const std::uint64_t ticks = (stamps[stage + 1] - stamps[stage]) & wrap;
        // An empty stage's timestamp may be slightly earlier than the previous one.
        seconds[stage] = ticks > wrap / 2 ? 0 : static_cast<double>(ticks) * gpu_.limits().timestampPeriod * 1e-9;
    }
    return seconds;
}

} // namespace marionette::gpu
