#include "engine/platform/child_process.hpp"

#include "engine/platform/stopwatch.hpp"

#include <cstdlib>
#include <thread>

namespace marionette::platform {

std::optional<int> ChildProcess::poll() {
    reap(false);
    return status_;
}

int ChildProcess::wait() {
    for (const Stopwatch waiting; is_shielded_ && !poll();) {
        std::this_thread::sleep_for(std::chrono::milliseconds(check_every_ms));
        kill_if_stalled(waiting.seconds() > stalled_exit_s);
    }
    reap(true);
    return status_.value_or(EXIT_FAILURE);
}

} // namespace marionette::platform
