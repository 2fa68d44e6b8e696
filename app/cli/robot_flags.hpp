#pragma once

#include "app/cli/run.hpp"
#include "app/sandbox/scenes/robot/settings.hpp"

namespace marionette::cli {

/// `file` is the one that the run opens, if any. Throws a WrongCall if flags for a robot are given with none.
[[nodiscard]] sandbox::robot::Settings robot_settings(const RunOptions& options, std::string_view scene,
                                                      const std::shared_ptr<const sandbox::OpenFile>& file);

} // namespace marionette::cli
