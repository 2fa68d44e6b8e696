#pragma once

#include "engine/draw/camera.hpp"

#include <marionette/skeleton.hpp>

namespace marionette::sandbox::robot {

/// Shows where a joint is in its range, in that part of the current ImGui window.
void draw_gauge(const Joint& joint, double value, bool near_limit, const Rect& area);

} // namespace marionette::sandbox::robot
