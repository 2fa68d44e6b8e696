// Parts of the panel. Each is laid out in the current ImGui window.
#pragma once

#include "app/sandbox/shell/panel.hpp"

namespace marionette::sandbox {

/// Lists the controls that work in this run.
void lay_out_help(const ViewSettings& view, const SceneTraits& scene);

/// A button, and the menu of the simulator's faults that it opens over the window.
void lay_out_fault_menu(FaultSwitches& faults);

/// What recent frames cost, stage by stage, on the CPU and on the GPU.
void lay_out_timing_plot(const Timings& timings);

/// How far the solved joints have been from the performer's.
void lay_out_performer_plot(const Performer& performer);

} // namespace marionette::sandbox
