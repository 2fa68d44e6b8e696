#pragma once

#include "app/sandbox/panel/timings.hpp"

namespace marionette::sandbox {

/// Fills the window with the CPU's and the GPU's time, stacked by stage, each against its goal.
void lay_out_timing_plot(const Timings& timings);

} // namespace marionette::sandbox
