#pragma once

#include "engine/audio/sound.hpp"
#include "engine/input/input.hpp"

#include <string_view>
#include <vector>

namespace marionette::sandbox {

struct Event {
    std::string_view type; ///< As the trace spells it.
    std::optional<std::size_t> hand;
    std::optional<std::size_t> target;
};

/// What one step did besides moving things.
struct Feedback {
    std::vector<Event> events;
    Haptics haptics{};
    std::vector<audio::Sound> sounds;
    double solve_seconds = 0; ///< Real time in the scene's IK solvers. It is only displayed.

    /// Keeps the memory, for the next step.
    void clear() {
        events.clear();
        haptics = {};
        sounds.clear();
        solve_seconds = 0;
    }
};

} // namespace marionette::sandbox
