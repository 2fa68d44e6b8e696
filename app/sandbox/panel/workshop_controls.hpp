#pragma once

#include "app/sandbox/workshop/skinning_scene.hpp"

namespace marionette::sandbox {

/// Adds the workshop's choices to the current ImGui window, and draws its labels for the room.
void lay_out_workshop(SkinningScene& scene);

/// Fills the current ImGui window with the heat map's legend, and sliders for every joint.
void lay_out_joint_sliders(SkinningScene& scene);

} // namespace marionette::sandbox
