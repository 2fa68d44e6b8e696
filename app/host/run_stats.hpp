#pragma once

#include "engine/xr/graphics.hpp"
#include "engine/xr/tracking.hpp"

namespace marionette::host {

/// What a run ran on, for a report.
struct Hardware {
    struct Controller {
        const xr::InteractionProfile* profile = nullptr; ///< The last that the hand had.
        bool has_own_palm = false;
        std::optional<Rigid> palm;
    };

    /// At the start of a session. `graphics` may be null.
    void note_connection(const xr::Runtime& its_runtime, const xr::Graphics* graphics) {
        runtime = its_runtime.name();
        runtime_version = its_runtime.version();
        headset = its_runtime.headset_name();
        extensions = its_runtime.extensions();
        gpu = graphics != nullptr ? graphics->gpu.name() : "none";
    }

    /// After each frame's input, as the runtime no longer tells by the time that a session ends.
    void note_devices(const xr::Tracking& tracking, const Input& input) {
        floor_source = tracking.floor_source();
        for (const std::size_t side : both_sides) {
            if (const xr::InteractionProfile* profile = tracking.controllers().profile(side)) {
                controllers[side] = {profile, tracking.controllers().has_own_palm(side), input.hands[side].palm};
            }
        }
    }

    std::string runtime;
    std::string runtime_version;
    std::string headset;
    std::string gpu;
    std::vector<const char*> extensions;
    std::string_view floor_source;
    std::array<Controller, 2> controllers;
};

struct RunStats {
    std::size_t frames = 0;
    double seconds = 0; ///< From the first frame to the last.
    Extent eye_size;
    Hardware hardware;
};

} // namespace marionette::host
