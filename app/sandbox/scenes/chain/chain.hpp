#pragma once

#include "app/sandbox/scene.hpp"

namespace marionette::sandbox::chain {

/// A chain on a stand, with its target well inside its reach: a short one to the right, which leaves the user's arms
/// in view, or a longer one straight ahead.
[[nodiscard]] std::unique_ptr<Scene> open_aside(const SceneSetup& setup);
[[nodiscard]] std::unique_ptr<Scene> open_ahead(const SceneSetup& setup);

} // namespace marionette::sandbox::chain
