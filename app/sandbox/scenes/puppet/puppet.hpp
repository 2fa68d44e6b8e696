#pragma once

#include "app/sandbox/scene.hpp"

namespace marionette::sandbox::puppet {

/// A wooden lay figure on a plinth, or the open file's rig in its place, to be pulled about by any part.
[[nodiscard]] std::unique_ptr<Scene> open(const SceneSetup& setup);

} // namespace marionette::sandbox::puppet
