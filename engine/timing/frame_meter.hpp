#pragma once

#include "engine/platform/stopwatch.hpp"
#include "engine/timing/frame_cost.hpp"

namespace marionette::timing {

/// While it lives, every moment of its thread is charged to exactly one stage: `input`, unless an InStage says another.
class FrameMeter {
public:
    FrameMeter();
    ~FrameMeter();
    FrameMeter(const FrameMeter&) = delete;
    FrameMeter& operator=(const FrameMeter&) = delete;

    /// The CPU cost since the last lap.
    FrameCost lap();

    /// For a program's allocator to call. Does nothing on a thread with no meter.
    static void count_allocation() noexcept;

private:
    friend class InStage;

    /// Returns the previous stage.
    CpuStage enter(CpuStage stage);

    FrameCost cost_;
    CpuStage stage_ = CpuStage::input;
    platform::Stopwatch in_stage_;
};

/// Charges its scope to a stage, if the thread has a meter. Time in a nested one is not charged to the outer.
class InStage {
public:
    explicit InStage(CpuStage stage);
    ~InStage();
    InStage(const InStage&) = delete;
    InStage& operator=(const InStage&) = delete;

private:
    CpuStage outer_;
};

/// Charges the call alone, and not the work of making its arguments.
template <typename Function, typename... Arguments>
auto call_in(CpuStage stage, Function function, const Arguments&... arguments) {
    const InStage inside(stage);
    return function(arguments...);
}

} // namespace marionette::timing
