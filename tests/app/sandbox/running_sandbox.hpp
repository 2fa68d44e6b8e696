#pragma once

#include "app/sandbox/shell/scene_list_options.hpp"
#include "app/sandbox/shell/shell.hpp"
#include "engine/platform/platform.hpp"

namespace marionette::sandbox {

inline constexpr double frame_s = 1.0 / 90;

/// The sandbox and its shell, with no OpenXR and no images, one frame after it has opened.
struct RunningSandbox {
    explicit RunningSandbox(std::string_view scene = "chain", std::optional<int> joints = 2, bool live = false)
        : scenes({meshes, platform::assets_folder(), standing_rig().head, joints, {}, {}, live},
                 std::make_shared<SceneOptions>(SceneOptions{.crowd = 1})),
          sandbox({}, meshes, platform::assets_folder(), scenes.open(scene, standing_rig().head)) {
        step(0);
    }

    void step(double dt = frame_s) {
        sandbox.track(input, dt);
        sandbox.step();
    }

    void send(std::string name, CommandValue value = {}) {
        shell.handle({.type = formats::UiEvent::Type::command, .command = {std::move(name), std::move(value)}});
    }

    MeshLibrary meshes;
    SceneLoader scenes;
    Sandbox sandbox;
    ViewSettings view{.window = true};
    std::vector<Command> log;
    Shell shell{sandbox, scenes, view, {}, &log};
    Input input{.focused = true, .head_tracked = true};
};

} // namespace marionette::sandbox
