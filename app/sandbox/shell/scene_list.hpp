#pragma once

#include "app/sandbox/scene.hpp"

namespace marionette::sandbox {

struct SceneOptions;

struct SceneType {
    std::string_view name; ///< For `--scene` and the command `scene`.
    const char* title;     ///< On its button.
    std::unique_ptr<Scene> (*open)(const SceneSetup&, SceneOptions&);
    /// If set, a dropped file stays in this scene, and this merges it with the file that was open, if any.
    Model (*merge_dropped)(Model dropped, const OpenFile* before) = nullptr;
};

/// In the panel's order. The first is the default. The last shows the open file, and is offered only if there is one.
[[nodiscard]] std::span<const SceneType> scene_types();

/// Their names, in the same order.
[[nodiscard]] std::span<const std::string_view> scene_names(bool file_is_open);

} // namespace marionette::sandbox
