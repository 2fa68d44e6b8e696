#pragma once

#include "app/host/run_options.hpp"

namespace marionette {

/// Runs the sandbox, on a headset or on the simulator.
void run_command(const RunOptions& options);

} // namespace marionette
