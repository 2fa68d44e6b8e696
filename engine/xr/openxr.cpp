#include "engine/xr/openxr.hpp"

#include <fmt/format.h>
#include <openxr/openxr_reflection.h>

#include <cmath>

namespace marionette::xr {

const char* name_of(XrResult result) {
    // xrResultToString needs an instance, and the most telling errors come before there is one.
#define MARIONETTE_CASE(name, value)                                                                                   \
    case name:                                                                                                         \
        return #name;
    switch (result) { XR_LIST_ENUM_XrResult(MARIONETTE_CASE) }
#undef MARIONETTE_CASE
    return "an unknown XrResult";
}

XrResult check(XrResult result, const char* action) {
    if (result == XR_ERROR_INSTANCE_LOST || result == XR_ERROR_SESSION_LOST) {
        throw Failure(fmt::format("the OpenXR runtime or its headset went away ({}); start it and run Marionette again",
                                  name_of(result)));
    }
    if (XR_FAILED(result)) {
        throw Failure(fmt::format("cannot {}: the OpenXR runtime answered {}", action, name_of(result)));
    }
    return result;
}

std::optional<Rigid> to_rigid(const XrPosef& pose) {
    const auto& [turn, place] = pose;
    const Rigid rigid{{place.x, place.y, place.z}, {turn.w, turn.x, turn.y, turn.z}};
    if (std::isfinite(glm::length(rigid.position)) && std::abs(glm::length(rigid.orientation) - 1) < 0.1) {
        return Rigid{rigid.position, glm::normalize(rigid.orientation)};
    }
    return std::nullopt;
}

} // namespace marionette::xr
