// The avatar and the folder that the sandbox remembers between runs.
#pragma once

#include "app/cli/run.hpp"
#include "app/sandbox/shell/scene_loader.hpp"

namespace marionette::cli {

/// Reads what is remembered, and has the sandbox save its changes. Unless the flags say what to wear, it puts the last
/// avatar on, and gives the commands that would do the same in a replay. A take does none of this, so that it plays the
/// same on every machine, and nor does the headset's check.
[[nodiscard]] std::vector<Command> restore_recent(const RunOptions& options, sandbox::SceneLoader& scenes,
                                                  sandbox::Sandbox& sandbox);

} // namespace marionette::cli
