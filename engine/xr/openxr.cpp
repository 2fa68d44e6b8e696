#include "engine/xr/openxr.hpp"

#include "engine/platform/log.hpp"

#include <fmt/format.h>
#include <openxr/openxr_reflection.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

namespace marionette::xr {

const char* name_of(XrResult result) {
    // xrResultToString needs an instance, and the most useful errors occur before there is one.
#define MARIONETTE_CASE(name, value)                                                                                   \
    case name:                                                                                                         \
        return #name;
    switch (result) { XR_LIST_ENUM_XrResult(MARIONETTE_CASE) }
#undef MARIONETTE_CASE
    return "an unknown XrResult";
}

XrResult check(XrResult result, const char* action) {
    if (result == XR_ERROR_INSTANCE_LOST || result == XR_ERROR_SESSION_LOST) {
        throw Lost(fmt::format("the OpenXR runtime or its headset went away ({})", name_of(result)));
    }
    if (XR_FAILED(result)) {
        throw Refused(fmt::format("cannot {}: the OpenXR runtime answered {}", action, name_of(result)));
    }
    return result;
}

void warn_once(const Refused& refusal, std::string_view consequence) {
    static std::mutex mutex;
    static std::set<std::string> told;
    const std::lock_guard lock(mutex);
    if (const auto [text, is_new] = told.insert(fmt::format("{}; {}", refusal.what(), consequence)); is_new) {
        platform::log_warning(*text);
    }
}

XrPath to_path(XrInstance instance, const std::string& text) {
    XrPath path = XR_NULL_PATH;
    check(xrStringToPath(instance, text.c_str(), &path), "name a device's part");
    return path;
}

std::optional<Rigid> to_rigid(const XrPosef& pose) {
    const auto& [turn, place] = pose;
    const Rigid rigid{{place.x, place.y, place.z}, {turn.w, turn.x, turn.y, turn.z}};
    if (std::isfinite(glm::length(rigid.position)) && std::abs(glm::length(rigid.orientation) - 1) < 0.1) {
        return repeatable(rigid);
    }
    return std::nullopt;
}

std::optional<Rigid> valid_pose(XrSpaceLocationFlags flags, const XrPosef& pose) {
    constexpr XrSpaceLocationFlags needed =
        XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
    return (flags & needed) == needed ? to_rigid(pose) : std::nullopt;
}

Rigid repeatable(const Rigid& pose) {
    // Quantises each component's ratio to the largest. Rounding to float moves that by at most 2^-23, a quarter step.
    constexpr double steps = 1 << 21;
    const Quat& turn = pose.orientation;
    const double largest = std::max({std::abs(turn.w), std::abs(turn.x), std::abs(turn.y), std::abs(turn.z)});
    const auto on_grid = [&](double part) { return std::round(part / largest * steps) + 0.0; }; // And -0 becomes 0.
    const auto as_float = [](double part) {
        const volatile auto rounded = static_cast<float>(part); // GCC 12.2 drops the rounding from a vector of these.
        return rounded + 0.0;
    };
    return {{as_float(pose.position.x), as_float(pose.position.y), as_float(pose.position.z)},
            glm::normalize(Quat{on_grid(turn.w), on_grid(turn.x), on_grid(turn.y), on_grid(turn.z)})};
}

} // namespace marionette::xr
