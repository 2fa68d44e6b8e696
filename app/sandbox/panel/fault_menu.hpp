#pragma once

#include "app/sandbox/desktop/fault_switches.hpp"

namespace marionette::sandbox {

/// Adds a button to the current ImGui window, which opens the simulator's faults over that window.
void lay_out_fault_menu(FaultSwitches& faults);

} // namespace marionette::sandbox
