#pragma once

#include "app/cli/run.hpp"
#include "app/sandbox/shell/scene_loader.hpp"

namespace marionette::cli {

/// The sandbox as the flags ask for it.
struct SandboxSetup {
    /// Reads the files that the flags name, and the user's own profile, scores and last avatar. Throws a Failure or a
    /// WrongCall.
    explicit SandboxSetup(const RunOptions& options);

    MeshLibrary meshes;
    std::vector<std::string> avatar_bones; ///< Those of `--bone` that are for `--avatar`.
    std::vector<std::string> take_bones;   ///< Those that are for a clip that is the take.
    sandbox::SceneLoader scenes;
    sandbox::Sandbox sandbox;
    std::vector<Command> restored; ///< What a replay needs in order to start as this run does.
};

} // namespace marionette::cli
