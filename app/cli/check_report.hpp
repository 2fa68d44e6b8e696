#pragma once

#include "app/host/run_stats.hpp"
#include "app/sandbox/scenes/check/findings.hpp"

namespace marionette::cli {

/// What `doctor --headset` found, as text for a person. It holds no path and no name of a user. `costs` has each
/// frame's.
[[nodiscard]] std::string check_report(const sandbox::check::Findings& findings, const host::RunStats& run,
                                       std::span<const timing::FrameCost> costs);

} // namespace marionette::cli
