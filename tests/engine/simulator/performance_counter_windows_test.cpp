#include "tests/engine/simulator/client.hpp"

#include <unknwn.h>
#include <windows.h>

#include <limits>

#define XR_USE_PLATFORM_WIN32
#include <openxr/openxr_platform.h>

namespace marionette {
namespace {

constexpr XrDuration second = 1'000'000'000;

std::int64_t read(decltype(&QueryPerformanceCounter) query) {
    LARGE_INTEGER value{};
    REQUIRE(query(&value));
    return value.QuadPart;
}

class CounterClient : public Client {
public:
    explicit CounterClient(const std::string& take)
        : Client({.take = take,
                  .extensions = {XR_MND_HEADLESS_EXTENSION_NAME,
                                 XR_KHR_WIN32_CONVERT_PERFORMANCE_COUNTER_TIME_EXTENSION_NAME}}) {
        start();
    }

    XrResult convert(const LARGE_INTEGER& counter, XrTime& time) const {
        return function<PFN_xrConvertWin32PerformanceCounterToTimeKHR>("xrConvertWin32PerformanceCounterToTimeKHR")(
            instance, &counter, &time);
    }

    XrResult convert(XrTime time, LARGE_INTEGER& counter) const {
        return function<PFN_xrConvertTimeToWin32PerformanceCounterKHR>("xrConvertTimeToWin32PerformanceCounterKHR")(
            instance, time, &counter);
    }

    [[nodiscard]] XrTime time_of(std::int64_t ticks) const {
        XrTime time = 0;
        ok(convert(LARGE_INTEGER{.QuadPart = ticks}, time));
        return time;
    }

    [[nodiscard]] std::int64_t ticks_of(XrTime time) const {
        LARGE_INTEGER counter{};
        ok(convert(time, counter));
        return counter.QuadPart;
    }
};

} // namespace

TEST_CASE("live, a frame is displayed one period after the performance counter's time in xrWaitFrame") {
    CounterClient client("");
    const XrTime before = client.time_of(read(QueryPerformanceCounter));
    const XrTime start = client.wait_frame().predictedDisplayTime - second / 90;
    const XrTime after = client.time_of(read(QueryPerformanceCounter));
    constexpr XrDuration rounding = 1000;
    CHECK(start >= before - rounding);
    CHECK(start <= after + rounding);
}

TEST_CASE("live, the performance counter converts at its frequency and to the tick, even years after a boot") {
    const CounterClient client("");
    const std::int64_t frequency = read(QueryPerformanceFrequency);
    const std::int64_t now = read(QueryPerformanceCounter);
    const std::int64_t seconds = GENERATE(0, 1, 3600, 300'000'000);
    const std::int64_t later = now + seconds * frequency;
    CHECK(client.time_of(later) - client.time_of(now) == seconds * second);
    CHECK(client.ticks_of(client.time_of(later)) == later);
    CHECK(client.ticks_of(client.time_of(later + 1)) == later + 1);
}

TEST_CASE("in a take, the performance counter's present is the frame's display time") {
    CounterClient client(R"({"t": 100})");
    const XrDuration tick = second / read(QueryPerformanceFrequency) + 1;
    for (int frame = 0; frame < 2; ++frame) {
        ok(client.run_frame());
        CHECK(client.time_of(read(QueryPerformanceCounter)) == client.display_time);
        const XrTime earlier = client.display_time - 5000;
        CHECK(std::abs(client.time_of(client.ticks_of(earlier)) - earlier) <= tick);
    }
}

TEST_CASE("a time that the other clock cannot represent is invalid") {
    const CounterClient client("");
    const std::int64_t value = GENERATE(std::numeric_limits<std::int64_t>::min(), std::int64_t{-1}, std::int64_t{0},
                                        std::numeric_limits<std::int64_t>::max());
    XrTime time = 0;
    LARGE_INTEGER counter{.QuadPart = value};
    CHECK(client.convert(counter, time) == XR_ERROR_TIME_INVALID);
    CHECK(client.convert(value, counter) == XR_ERROR_TIME_INVALID);
}

} // namespace marionette
