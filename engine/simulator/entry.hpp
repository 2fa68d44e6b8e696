#pragma once

#include "engine/simulator/calls.hpp"

namespace marionette::simulator {

/// The body of xrNegotiateLoaderRuntimeInterface, which engine/platform/simulator exports.
[[nodiscard]] XrResult negotiate_with_loader(const void* loader_info, void* runtime_request);

} // namespace marionette::simulator
