// XR_KHR_win32_convert_performance_counter_time. The steady clock is the performance counter, in nanoseconds.

#include "engine/platform/simulator/extensions_windows.hpp"
#include "engine/simulator/instance.hpp"
#include "engine/simulator/time_conversion.hpp"

#include <unknwn.h> // For the types that OpenXR uses beside Win32.

#include <limits>

#define XR_USE_PLATFORM_WIN32
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

std::int64_t ticks_per_second() {
    LARGE_INTEGER frequency{};
    QueryPerformanceFrequency(&frequency);
    return frequency.QuadPart;
}

/// `part` of `whole`, as the nearest part of `new_whole`. Rounding lets a tick survive the way there and back.
std::int64_t rescale(std::int64_t part, std::int64_t whole, std::int64_t new_whole) {
    return (part * new_whole + whole / 2) / whole;
}

// Whole seconds are kept apart in both, as ticks times nanoseconds would overflow after a quarter of an hour.

XrResult to_time(XrInstance handle, const LARGE_INTEGER* counter, XrTime* output) {
    const World& world = *find<Instance>(handle).world;
    const std::int64_t ticks = checked(counter).QuadPart;
    XrTime& time = checked(output);
    const std::int64_t frequency = ticks_per_second();
    const std::int64_t nanoseconds = rescale(ticks % frequency, frequency, nanoseconds_per_second);
    time = from_real_time(world, ticks / frequency, std::min(nanoseconds, nanoseconds_per_second - 1));
    return XR_SUCCESS;
}

XrResult to_counter(XrInstance handle, XrTime time, LARGE_INTEGER* output) {
    const World& world = *find<Instance>(handle).world;
    LARGE_INTEGER& counter = checked(output);
    const std::int64_t frequency = ticks_per_second();
    const std::int64_t nanoseconds = to_real_time(world, time);
    const std::int64_t seconds = nanoseconds / nanoseconds_per_second;
    require(seconds < std::numeric_limits<std::int64_t>::max() / frequency, XR_ERROR_TIME_INVALID);
    counter.QuadPart =
        seconds * frequency + rescale(nanoseconds % nanoseconds_per_second, nanoseconds_per_second, frequency);
    return XR_SUCCESS;
}

} // namespace

Commands performance_counter_commands() {
    return {
        SIMULATOR_EXTENSION_COMMAND(xrConvertWin32PerformanceCounterToTimeKHR, to_time, performance_counter_extension),
        SIMULATOR_EXTENSION_COMMAND(xrConvertTimeToWin32PerformanceCounterKHR, to_counter,
                                    performance_counter_extension)};
}

} // namespace marionette::simulator
