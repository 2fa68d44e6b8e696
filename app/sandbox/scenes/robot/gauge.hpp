#pragma once

#include "engine/draw/camera.hpp"

#include <marionette/skeleton.hpp>

struct ImDrawList;

namespace marionette::sandbox::robot {

/// The part of a joint's gauge that never changes: its name and its track.
void draw_gauge_track(ImDrawList& pen, const Joint& joint, const Rect& area);

/// Where a joint is in its range, rounded as it is shown, so that a joint which only creeps needs no drawing.
struct GaugeReading {
    double height = 0; ///< Of the mark on the canvas, in whole points.
    double number = 0; ///< Whole degrees or millimetres.
};

[[nodiscard]] GaugeReading read_gauge(const Joint& joint, double value, const Rect& area);

/// Shows it on that track.
void draw_gauge_value(ImDrawList& pen, const Joint& joint, const GaugeReading& reading, bool near_limit,
                      const Rect& area);

} // namespace marionette::sandbox::robot
