#include "engine/simulator/time_conversion.hpp"

#include <limits>

namespace marionette::simulator {
namespace {

constexpr std::int64_t latest = std::numeric_limits<std::int64_t>::max() / 2; // So that no sum below overflows.

std::int64_t nanoseconds_of(std::chrono::steady_clock::time_point time) {
    return std::chrono::nanoseconds(time.time_since_epoch()).count();
}

} // namespace

XrTime from_real_time(const World& world, std::int64_t seconds, std::int64_t nanoseconds) {
    require(seconds >= 0 && seconds < latest / nanoseconds_per_second && nanoseconds >= 0 &&
                nanoseconds < nanoseconds_per_second,
            XR_ERROR_TIME_INVALID);
    XrTime time = seconds * nanoseconds_per_second + nanoseconds;
    if (!world.timeline->follows_real_time()) {
        time += world.timeline->now() -
                std::clamp(time, nanoseconds_of(world.frame_start), nanoseconds_of(std::chrono::steady_clock::now()));
    }
    check_time(time);
    return time;
}

std::int64_t to_real_time(const World& world, XrTime time) {
    require(time > 0 && time < latest, XR_ERROR_TIME_INVALID);
    if (!world.timeline->follows_real_time()) {
        const XrDuration ahead = time - world.timeline->now();
        time = nanoseconds_of(ahead > 0 ? std::chrono::steady_clock::now() : world.frame_start) + ahead;
    }
    check_time(time);
    return time;
}

} // namespace marionette::simulator
