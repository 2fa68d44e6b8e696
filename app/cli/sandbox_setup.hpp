#pragma once

#include "app/cli/run.hpp"
#include "app/sandbox/shell/scene_loader.hpp"

namespace marionette::cli {

/// The sandbox as the flags ask for it.
struct SandboxSetup {
    /// Reads the files that the flags name, and the user's own profile and scores. Throws a Failure or a WrongCall.
    explicit SandboxSetup(const RunOptions& options);

    MeshLibrary meshes;
    sandbox::SceneLoader scenes;
    sandbox::Sandbox sandbox;
};

} // namespace marionette::cli
