#pragma once

#include "app/host/run_options.hpp"

namespace marionette {

/// Runs the sandbox, on a headset or on the simulator.
void run_command(const RunOptions& options);

/// The same, with the flags taken as they are.
void run_sandbox(const RunOptions& options, const FrameWatcher& watcher);

} // namespace marionette
