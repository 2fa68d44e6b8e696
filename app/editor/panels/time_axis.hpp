#pragma once

namespace marionette::editor {

/// Maps between frames and horizontal positions in the timeline.
struct TimeAxis {
    double left = 0; ///< In points.
    double width = 1;
    double first = 0; ///< The frame at `left`.
    double frames = 150;

    [[nodiscard]] double x_of(double frame) const { return left + (frame - first) * width / frames; }
    [[nodiscard]] double frame_at(double x) const { return first + (x - left) * frames / width; }
};

} // namespace marionette::editor
