#pragma once

#include "engine/core/input.hpp"
#include "engine/core/sound.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace marionette {

struct Event {
    std::string_view type; ///< As the trace spells it.
    std::optional<std::size_t> hand;
    std::optional<std::size_t> target;
};

/// What one step did besides moving things.
struct Feedback {
    std::vector<Event> events;
    Haptics haptics{};
    std::vector<Sound> sounds;

    void clear() {
        events.clear();
        haptics = {};
        sounds.clear();
    }
};

} // namespace marionette
