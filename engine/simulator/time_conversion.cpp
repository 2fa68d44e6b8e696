// XR_KHR_convert_timespec_time. The steady clock is CLOCK_MONOTONIC, and a live XrTime is its count of nanoseconds.
//
// Where only frames advance the clock, all the real time that a frame has taken converts to that frame's display
// time. A program that locates things "now" then gets the same answers in every run.

#include "engine/simulator/instance.hpp"

#include <ctime>
#include <limits>

#define XR_USE_TIMESPEC
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

constexpr std::int64_t per_second = 1'000'000'000;
constexpr std::int64_t latest = std::numeric_limits<std::int64_t>::max() / 2; // So that no sum below overflows.

std::int64_t nanoseconds_of(std::chrono::steady_clock::time_point time) {
    return std::chrono::nanoseconds(time.time_since_epoch()).count();
}

XrResult to_time(XrInstance handle, const timespec* given, XrTime* output) {
    const World& world = *find<Instance>(handle).world;
    const timespec& real = checked(given);
    XrTime& converted = checked(output);
    require(real.tv_sec >= 0 && real.tv_sec < latest / per_second && real.tv_nsec >= 0 && real.tv_nsec < per_second,
            XR_ERROR_TIME_INVALID);
    XrTime time = real.tv_sec * per_second + real.tv_nsec;
    if (!world.timeline->follows_real_time()) {
        time += world.timeline->now() -
                std::clamp(time, nanoseconds_of(world.frame_start), nanoseconds_of(std::chrono::steady_clock::now()));
    }
    check_time(time);
    converted = time;
    return XR_SUCCESS;
}

XrResult to_timespec(XrInstance handle, XrTime time, timespec* output) {
    const World& world = *find<Instance>(handle).world;
    timespec& real = checked(output);
    require(time > 0 && time < latest, XR_ERROR_TIME_INVALID);
    if (!world.timeline->follows_real_time()) {
        const XrDuration ahead = time - world.timeline->now();
        time = nanoseconds_of(ahead > 0 ? std::chrono::steady_clock::now() : world.frame_start) + ahead;
    }
    check_time(time);
    real = {.tv_sec = time / per_second, .tv_nsec = time % per_second};
    return XR_SUCCESS;
}

} // namespace

Commands time_conversion_commands() {
    return {SIMULATOR_EXTENSION_COMMAND(xrConvertTimespecTimeToTimeKHR, to_time, timespec_extension),
            SIMULATOR_EXTENSION_COMMAND(xrConvertTimeToTimespecTimeKHR, to_timespec, timespec_extension)};
}

} // namespace marionette::simulator
