#pragma once

#include "engine/simulator/headset.hpp"
#include "engine/simulator/profiles.hpp"
#include "engine/simulator/timeline.hpp"

namespace marionette::simulator {

/// The room, the devices in it, and what moves them.
struct Settings {
    Headset headset;
    bool has_stage = true;
    const Profile* controllers = nullptr; ///< Null: the best of those that the program has bindings for.
    std::unique_ptr<Timeline> timeline;
};

/// Throws a Failure that names the variable or the file at fault.
[[nodiscard]] Settings read_settings_from_environment();

} // namespace marionette::simulator
