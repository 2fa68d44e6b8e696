#pragma once

#include "app/sandbox/scenes/model_scene.hpp"

namespace marionette::sandbox {

/// Fills the current ImGui window with the choice of clip and its timeline.
void lay_out_playback(ModelScene& scene);

} // namespace marionette::sandbox
