// XR_KHR_convert_timespec_time. The steady clock is CLOCK_MONOTONIC.

#include "engine/platform/simulator/extensions_posix.hpp"
#include "engine/simulator/instance.hpp"
#include "engine/simulator/time_conversion.hpp"

#include <ctime>

#define XR_USE_TIMESPEC
#include <openxr/openxr_platform.h>

namespace marionette::simulator {
namespace {

XrResult to_time(XrInstance handle, const timespec* given, XrTime* output) {
    const World& world = *find<Instance>(handle).world;
    const timespec& real = checked(given);
    XrTime& time = checked(output);
    time = from_real_time(world, real.tv_sec, real.tv_nsec);
    return XR_SUCCESS;
}

XrResult to_timespec(XrInstance handle, XrTime time, timespec* output) {
    const World& world = *find<Instance>(handle).world;
    timespec& real = checked(output);
    const std::int64_t nanoseconds = to_real_time(world, time);
    real = {.tv_sec = nanoseconds / nanoseconds_per_second, .tv_nsec = nanoseconds % nanoseconds_per_second};
    return XR_SUCCESS;
}

} // namespace

Commands timespec_commands() {
    return {SIMULATOR_EXTENSION_COMMAND(xrConvertTimespecTimeToTimeKHR, to_time, timespec_extension),
            SIMULATOR_EXTENSION_COMMAND(xrConvertTimeToTimespecTimeKHR, to_timespec, timespec_extension)};
}

} // namespace marionette::simulator
