#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

namespace marionette::video {

/// Turns a run's time into a count of a video's frames. A long pause, as with the headset off, is cut short.
class VideoClock {
public:
    explicit VideoClock(double start = 0) : last_time_(start) {}

    /// How many frames have begun by that time, which is never earlier than in the call before.
    std::size_t frames_due(double time, double frames_per_second) {
        constexpr double longest_still_s = 1;
        seconds_ += std::min(time - std::exchange(last_time_, time), longest_still_s);
        return static_cast<std::size_t>(seconds_ * frames_per_second + 1e-3) + 1;
    }

private:
    double last_time_;
    double seconds_ = 0;
};

} // namespace marionette::video
