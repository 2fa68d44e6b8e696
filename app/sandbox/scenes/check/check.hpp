#pragma once

#include "app/sandbox/scene.hpp"
#include "app/sandbox/scenes/check/findings.hpp"

namespace marionette::sandbox::check {

/// Guides the wearer through a check of a real headset, and fills in `findings`. Questions are answered by touch, so
/// that a broken button cannot stop it, and each step ends by itself if it gets no answer.
[[nodiscard]] std::unique_ptr<Scene> open(const SceneSetup& setup, std::shared_ptr<Findings> findings);

} // namespace marionette::sandbox::check
