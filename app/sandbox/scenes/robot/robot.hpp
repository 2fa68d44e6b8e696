#pragma once

#include "app/sandbox/scene.hpp"

namespace marionette::sandbox::robot {

/// A robot at its true size, whose tools follow the hands in position and orientation: our own arm, or the open file.
[[nodiscard]] std::unique_ptr<Scene> open_ours(const SceneSetup& setup);
[[nodiscard]] std::unique_ptr<Scene> open_file(const SceneSetup& setup);

} // namespace marionette::sandbox::robot
