#pragma once

#include "app/host/run_options.hpp"

namespace marionette::cli {

/// Runs the sandbox, on a headset or on the simulator.
void run_command(const host::RunOptions& options);

/// The same, with the flags taken as they are.
void run_sandbox(const host::RunOptions& options, const host::FrameWatcher& watcher);

} // namespace marionette::cli
