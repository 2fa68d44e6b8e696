#pragma once

#include "app/sandbox/shell/scene_list.hpp"

namespace marionette::sandbox {

/// With its first clip set to play, unless the clips were only found beside the file.
[[nodiscard]] OpenFile as_open_file(Model model, const std::filesystem::path& path);

/// Opens scenes, and knows which scene and which file are open. It, or a copy, must outlive the scenes.
class SceneLoader {
public:
    /// `setup.joints` is for the first scene alone.
    SceneLoader(SceneSetup setup, std::shared_ptr<SceneOptions> options)
        : setup_(std::move(setup)), options_(std::move(options)) {}

    /// `name` is one of `scene_names`. Throws a Failure if an asset cannot be read.
    [[nodiscard]] std::unique_ptr<Scene> open(std::string_view name, const Rigid& eyes);

    /// Makes a model that was read from `path` the open file, and gives the name of the scene to show it in.
    std::string_view take_file(Model model, const std::filesystem::path& path);

    /// For the scenes that are opened from now on. Null is the mannequin.
    void set_avatar(std::shared_ptr<const figure::Humanoid> avatar) { setup_.avatar = std::move(avatar); }

    /// Exchanges what is open with a copy, which has opened the next scene on another thread.
    void swap_open(SceneLoader& copy);

    /// Of the scene that was opened last, in `scene_types`.
    [[nodiscard]] int index() const { return index_; }
    [[nodiscard]] const SceneSetup& setup() const { return setup_; }
    /// Null if there is none.
    [[nodiscard]] const OpenFile* file() const { return setup_.file.get(); }

private:
    SceneSetup setup_;
    std::shared_ptr<SceneOptions> options_;
    int index_ = 0;
};

} // namespace marionette::sandbox
