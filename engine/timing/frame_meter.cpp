#include "engine/timing/frame_meter.hpp"

namespace marionette::timing {
namespace {

thread_local FrameMeter* meter = nullptr;

} // namespace

FrameMeter::FrameMeter() {
    meter = this;
}

FrameMeter::~FrameMeter() {
    meter = nullptr;
}

FrameCost FrameMeter::lap() {
    enter(stage_);
    return std::exchange(cost_, {});
}

void FrameMeter::count_allocation() noexcept {
    if (meter != nullptr && static_cast<std::size_t>(meter->stage_) < own_stage_count) {
        ++meter->cost_.allocations;
    }
}

CpuStage FrameMeter::enter(CpuStage stage) {
    cost_.cpu[static_cast<std::size_t>(stage_)] += in_stage_.lap();
    return std::exchange(stage_, stage);
}

InStage::InStage(CpuStage stage) : outer_(meter != nullptr ? meter->enter(stage) : stage) {}

InStage::~InStage() {
    if (meter != nullptr) {
        meter->enter(outer_);
    }
}

} // namespace marionette::timing
