#pragma once

#include "engine/draw/camera.hpp"

#include <marionette/skeleton.hpp>

struct ImDrawList;

namespace marionette::sandbox::robot {

/// The part of a joint's gauge that never changes: its name and its track.
void draw_gauge_track(ImDrawList& pen, const Joint& joint, const Rect& area);

/// Shows on that track where the joint is in its range.
void draw_gauge_value(ImDrawList& pen, const Joint& joint, double value, bool near_limit, const Rect& area);

} // namespace marionette::sandbox::robot
