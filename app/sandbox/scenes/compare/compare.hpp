#pragma once

#include "app/sandbox/scene.hpp"

namespace marionette::sandbox::compare {

/// The same chain under up to four solvers, side by side. Their targets move as one, whichever is grabbed.
[[nodiscard]] std::unique_ptr<Scene> open(const SceneSetup& setup);

} // namespace marionette::sandbox::compare
