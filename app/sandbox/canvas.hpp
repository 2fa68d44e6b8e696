#pragma once

#include "app/scenery/shapes.hpp"

namespace marionette::sandbox {

/// All text is drawn on one canvas of this many points: the help beside the controls, a scene's charts below them, and
/// at the foot the labels that scenes put in the room, a banner, and a board for a few lines of a scene's own.
inline constexpr glm::dvec2 panel_canvas{630, 872};
inline constexpr double charts_top = 392;
inline constexpr double labels_top = 556;
inline constexpr Rect banner_area{{65, 604}, {500, 84}};
inline constexpr Rect board_area{{35, 692}, {560, 176}};

/// One of `count` that share a row.
[[nodiscard]] inline Rect label_area(std::size_t index, std::size_t count = 4) {
    const double pitch = 624 / static_cast<double>(count);
    return {{4 + pitch * static_cast<double>(index), labels_top + 4}, {pitch - 8, 36}};
}

/// A sheet in the room, `width` metres across, that shows a part of the canvas.
[[nodiscard]] inline DrawItem canvas_sheet(const scenery::Shapes& shapes, const Rigid& centre, double width,
                                           const Rect& part) {
    DrawItem sheet = shapes.sheet(centre, part.size * (width / part.size.x), glm::vec3(1), Shading::panel);
    sheet.panel_part = glm::dvec4(part.corner / panel_canvas, part.size / panel_canvas);
    return sheet;
}

} // namespace marionette::sandbox
