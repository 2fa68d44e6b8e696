#pragma once

#include <chrono>
#include <utility>

namespace marionette::platform {

/// Measures wall-clock time, which the sandbox itself never reads.
class Stopwatch {
public:
    [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Steady::now() - start_).count(); }

    /// The seconds so far, after which it starts again.
    double lap() {
        const Steady::time_point before = std::exchange(start_, Steady::now());
        return std::chrono::duration<double>(start_ - before).count();
    }

private:
    using Steady = std::chrono::steady_clock;
    Steady::time_point start_ = Steady::now();
};

} // namespace marionette::platform
