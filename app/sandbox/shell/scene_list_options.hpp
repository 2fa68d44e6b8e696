#pragma once

#include "app/sandbox/scenes/crowd/crowd.hpp"
#include "app/sandbox/scenes/duel/duel.hpp"

namespace marionette::sandbox {

/// The settings that scenes get from the command line, and keep from one visit to the next.
struct SceneOptions {
    int crowd = crowd::usual_size;
    duel::Settings duel;
};

} // namespace marionette::sandbox
