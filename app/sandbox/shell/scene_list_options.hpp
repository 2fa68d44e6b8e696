#pragma once

#include "app/sandbox/scenes/check/findings.hpp"
#include "app/sandbox/scenes/crowd/crowd.hpp"
#include "app/sandbox/scenes/duel/duel.hpp"
#include "app/sandbox/scenes/robot/settings.hpp"

namespace marionette::sandbox {

/// The settings that scenes get from the command line, and keep from one visit to the next. A scene uses only
/// its own, as the next scene is built on another thread while it runs.
struct SceneOptions {
    int crowd = crowd::usual_size;
    duel::Settings duel;
    std::shared_ptr<check::Findings> findings = std::make_shared<check::Findings>();
    robot::Settings robot;
};

} // namespace marionette::sandbox
