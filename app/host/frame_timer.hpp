#pragma once

#include "app/sandbox/panel/panel.hpp"

#include <chrono>
#include <utility>

namespace marionette {

/// Real time, which the sandbox itself never reads.
class Stopwatch {
public:
    [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Steady::now() - start_).count(); }

    /// The seconds so far, after which it starts again.
    double lap() { return std::exchange(*this, {}).seconds(); }

private:
    using Steady = std::chrono::steady_clock;
    Steady::time_point start_ = Steady::now();
};

/// Means that change four times a second, so that they can be read.
class FrameTimer {
public:
    void add_frame(double solve_s) {
        solving_s_ += solve_s;
        ++frames_;
        if (since_update_.seconds() >= 0.25) {
            const int frames = std::exchange(frames_, 0);
            timings_ = {std::exchange(solving_s_, 0) / frames, since_update_.lap() / frames};
        }
    }

    [[nodiscard]] const Timings& timings() const { return timings_; }

private:
    Stopwatch since_update_;
    double solving_s_ = 0;
    int frames_ = 0;
    Timings timings_;
};

} // namespace marionette
