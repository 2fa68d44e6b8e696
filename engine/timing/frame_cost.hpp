#pragma once

#include <array>
#include <cstdint>
#include <numeric>

namespace marionette::timing {

/// What the frame's thread is doing. The first five are our own work.
enum class CpuStage : std::uint8_t {
    input,   ///< Events and tracking, to an Input.
    step,    ///< The scene, the body and all IK.
    panel,   ///< The panel's layout.
    list,    ///< Making the DrawList.
    record,  ///< Filling buffers, and choosing the commands.
    driver,  ///< Inside a Vulkan call.
    runtime, ///< Inside an OpenXR call.
    waiting, ///< For the GPU, or in xrWaitFrame.
    files,   ///< Writing a trace, a recording or a film, where one was asked for.
};
inline constexpr std::size_t own_stage_count = 5;
inline constexpr std::array cpu_stage_names{"input",  "step",    "panel",   "list", "record",
                                            "driver", "runtime", "waiting", "files"};

/// In the order in which they run.
enum class GpuStage : std::uint8_t { panel, skin, shadow, eyes };
inline constexpr std::array gpu_stage_names{"panel", "skin", "shadow", "eyes"};

/// Seconds: a twentieth of a 90 Hz frame for our own work, and both eyes on a graphics card.
inline constexpr double cpu_budget = 0.5e-3;
inline constexpr double gpu_budget = 2e-3;

/// Times are in seconds, by stage.
struct FrameCost {
    std::array<double, cpu_stage_names.size()> cpu{};
    std::array<double, gpu_stage_names.size()> gpu{};
    std::size_t allocations = 0; ///< In our own stages.

    [[nodiscard]] double of(CpuStage stage) const { return cpu[static_cast<std::size_t>(stage)]; }
    [[nodiscard]] double own() const { return std::accumulate(cpu.begin(), cpu.begin() + own_stage_count, 0.0); }
    [[nodiscard]] double on_gpu() const { return std::accumulate(gpu.begin(), gpu.end(), 0.0); }
};

} // namespace marionette::timing
