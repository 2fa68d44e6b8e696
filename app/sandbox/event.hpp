#pragma once

#include "engine/audio/sound.hpp"
#include "engine/input/input.hpp"

#include <optional>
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

    void clear() {
        events.clear();
        haptics = {};
        sounds.clear();
    }
};

} // namespace marionette::sandbox
