#pragma once

#include "app/sandbox/scene.hpp"

namespace marionette::sandbox::file {

/// The open file's skeleton, meshes and clips, upright and at a handy size, with a target at the end of every limb.
/// A limb whose target has been moved leaves the clip and stays on the target.
[[nodiscard]] std::unique_ptr<Scene> open(const SceneSetup& setup);

} // namespace marionette::sandbox::file
