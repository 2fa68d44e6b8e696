#pragma once

#include "tests/app/sandbox/running_sandbox.hpp"
#include "tests/support/catch.hpp"

#include <thread>

namespace marionette::sandbox {

struct LiveSandbox : RunningSandbox {
    LiveSandbox() : RunningSandbox("chain", 2, /*live=*/true) {}

    void frame(bool after_upload = false) {
        shell.take_loaded_scene(after_upload);
        step();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }

    /// The last frame's step is left undone.
    void run_until_logged(std::size_t commands) {
        for (int frames = 0; shell.take_loaded_scene(false), log.size() < commands; ++frames) {
            REQUIRE(frames < 60'000);
            step();
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    [[nodiscard]] std::string_view scene() const { return scene_types()[scenes.index()].name; }
};

} // namespace marionette::sandbox
