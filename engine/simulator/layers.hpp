#pragma once

#include "engine/simulator/calls.hpp"

namespace marionette::simulator {

/// Refuses a frame that a compositor could not show.
void check_layers(const XrFrameEndInfo& frame);

} // namespace marionette::simulator
