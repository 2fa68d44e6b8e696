#pragma once

#include "app/sandbox/scenes/robot/settings.hpp"

namespace marionette::sandbox::robot {

/// Under the assets' folder.
inline constexpr const char* our_arm = "robots/arm7.urdf";

/// A robot at its true size, whose tools follow the hands as a real one could: our own arm, or the open file.
[[nodiscard]] std::unique_ptr<Scene> open_ours(const SceneSetup& setup, const Settings& settings);
[[nodiscard]] std::unique_ptr<Scene> open_file(const SceneSetup& setup, const Settings& settings);

} // namespace marionette::sandbox::robot
