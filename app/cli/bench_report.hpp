#pragma once

#include "engine/draw/camera.hpp"
#include "engine/timing/frame_cost.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace marionette::cli {

inline constexpr Extent headset_eye_size{2064, 2208}; ///< The size that the GPU's goal is for.

struct BenchMachine {
    std::string gpu;
    bool software = false;
    Extent eye_size;
    int samples = 1;
};

/// One scene's frames after the warm-up, and evidence that the take exercised the scene.
struct BenchResult {
    std::string name;
    std::optional<int> crowd;
    std::vector<timing::FrameCost> frames; ///< At least one.
    std::size_t warm_up_allocations = 0;
    std::size_t frames_holding = 0; ///< A target.
    std::size_t sounds = 0;
    double widest_miss = 0; ///< Metres from a target to its effector.
};

struct BenchReport {
    BenchMachine machine;
    double first_frame = 0;      ///< Seconds.
    double first_frame_cold = 0; ///< With the driver's shader cache off.
    std::vector<BenchResult> results;
};

/// Each figure beside its goal, as Markdown that also reads well on a terminal.
[[nodiscard]] std::string report_tables(const BenchReport& report);

/// One line, as docs/performance.md describes it.
[[nodiscard]] std::string report_json(const BenchReport& report);

// The same for `--changes`, where each result has the frames from one change to the next.
[[nodiscard]] std::string changes_table(std::span<const BenchResult> changes);
[[nodiscard]] std::string changes_json(std::span<const BenchResult> changes);

} // namespace marionette::cli
