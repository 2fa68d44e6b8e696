// XR_FB_display_refresh_rate.

#include "engine/simulator/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::simulator {
namespace {

/// The device's, and any other that a take has fixed.
std::vector<float> refresh_rates(const Session& session) {
    std::set rates(session.world.headset.refresh_rates.begin(), session.world.headset.refresh_rates.end());
    rates.insert(static_cast<float>(session.timeline.refresh_rate()));
    return {rates.begin(), rates.end()};
}

XrResult enumerate_rates(XrSession handle, std::uint32_t capacity, std::uint32_t* count, float* rates) {
    return write_array(refresh_rates(find<Session>(handle)), capacity, count, rates);
}

XrResult get_rate(XrSession handle, float* rate) {
    const auto& session = find<Session>(handle);
    checked(rate) = static_cast<float>(session.timeline.refresh_rate());
    return session.success();
}

XrResult request_rate(XrSession handle, float rate) {
    auto& session = find<Session>(handle);
    if (const std::vector rates = refresh_rates(session); rate != 0 && std::ranges::count(rates, rate) == 0) {
        refuse(XR_ERROR_DISPLAY_REFRESH_RATE_UNSUPPORTED_FB,
               fmt::format("{} Hz; the device has {}", rate, fmt::join(rates, ", ")));
    }
    session.timeline.request_refresh_rate(rate != 0 ? rate : session.world.headset.refresh_rate);
    session.announce_refresh_rate();
    return session.success();
}

} // namespace

Commands refresh_rate_commands() {
    constexpr std::string_view extension = XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME;
    return {SIMULATOR_EXTENSION_COMMAND(xrEnumerateDisplayRefreshRatesFB, enumerate_rates, extension),
            SIMULATOR_EXTENSION_COMMAND(xrGetDisplayRefreshRateFB, get_rate, extension),
            SIMULATOR_EXTENSION_COMMAND(xrRequestDisplayRefreshRateFB, request_rate, extension)};
}

} // namespace marionette::simulator
