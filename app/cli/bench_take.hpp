#pragma once

#include "app/sandbox/sandbox.hpp"

namespace marionette::cli {

/// The text of a take of that many frames at 90 Hz, in which a restless user works whatever the scene offers: grabs
/// each target in turn and carries it about, in reach and out of it, or cuts and guards in a duel. The other hand
/// waves, and points at the panel in the room if `with_panel`. It steps `sandbox` to see where the targets go, which
/// uses it up.
[[nodiscard]] std::string generate_take(sandbox::Sandbox&& sandbox, int frames, bool with_panel);

/// The text of a take in which a user stands and waves, and gives each command in turn. The first comes after
/// `frames_each` frames, and that many follow each.
[[nodiscard]] std::string generate_command_take(std::span<const Command> commands, int frames_each);

} // namespace marionette::cli
