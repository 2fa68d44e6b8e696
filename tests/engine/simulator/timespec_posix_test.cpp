#include "tests/engine/simulator/client.hpp"

#include <ctime>

#define XR_USE_TIMESPEC
#include <openxr/openxr_platform.h>

namespace marionette {

TEST_CASE("the present is the real time when live, and the frame's display time in a take") {
    const bool is_live = GENERATE(false, true);
    Client client({.take = is_live ? "" : R"({"t": 100})",
                   .extensions = {XR_MND_HEADLESS_EXTENSION_NAME, XR_KHR_CONVERT_TIMESPEC_TIME_EXTENSION_NAME}});
    client.start();
    const auto to_time = [&](const timespec& real) {
        XrTime time = 0;
        ok(client.function<PFN_xrConvertTimespecTimeToTimeKHR>("xrConvertTimespecTimeToTimeKHR")(client.instance, &real,
                                                                                                 &time));
        return time;
    };
    for (int frame = 0; frame < 2; ++frame) {
        ok(client.run_frame());
        timespec real{};
        clock_gettime(CLOCK_MONOTONIC, &real);
        CHECK(to_time(real) == (is_live ? real.tv_sec * 1'000'000'000 + real.tv_nsec : client.display_time));
        ok(client.function<PFN_xrConvertTimeToTimespecTimeKHR>("xrConvertTimeToTimespecTimeKHR")(
            client.instance, client.display_time - 5000, &real));
        CHECK(to_time(real) == client.display_time - 5000);
    }
}

} // namespace marionette
