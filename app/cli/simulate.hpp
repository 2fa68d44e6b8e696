#pragma once

#include "engine/simulator/protocol/simulator_setup.hpp"

#include <vector>

namespace marionette::cli {

struct SimulateOptions {
    std::vector<std::string> program; ///< And its arguments.
    protocol::SimulatorSetup simulator;
    bool headless = false;
    std::optional<std::string> screenshot;
};

/// Thrown to end `marionette` with another program's exit code, and no message.
struct ProgramStatus {
    int code = 0;
};

/// Runs any OpenXR program on the simulator. Throws a ProgramStatus if its exit code is not 0.
void simulate_command(const SimulateOptions& options);

} // namespace marionette::cli
