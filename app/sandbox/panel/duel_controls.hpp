#pragma once

#include "app/sandbox/duel/duel_scene.hpp"

namespace marionette::sandbox {

/// Adds the duel's choices and scores to the current ImGui window, and draws its labels for the room.
void lay_out_duel(DuelScene& scene);

} // namespace marionette::sandbox
