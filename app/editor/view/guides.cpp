#include "app/editor/view/guides.hpp"

#include "app/editor/view/marks.hpp"

namespace marionette::editor {

void draw_grid(const Pen& pen, const Projection& projection) {
    const Rect& area = projection.area();
    pen.box(area, ink::backdrop);
    const double unit = projection.points_per_unit(projection.centre());
    const double step = unit * std::pow(10, std::ceil(std::log10(14 / unit)));
    const Point origin = projection.project({0, 0, 0}) - area.corner;
    for (int axis = 0; axis < 2; ++axis) {
        const double first = std::ceil(-origin[axis] / step);
        for (int count = 0; count < area.size[axis] / step; ++count) {
            Point from = area.corner;
            from[axis] = std::floor(from[axis] + origin[axis] + (first + count) * step);
            Point size = area.size;
            size[axis] = 1;
            const double strength = first + count == 0 ? 0.3 : std::fmod(first + count, 5) == 0 ? 0.12 : 0.05;
            pen.box({from, size}, faded(ink::faint, strength));
        }
    }
}

void draw_motion_path(const Pen& pen, const Projection& projection, const MotionPath& motion_path,
                      const Keyframes& keyed) {
    std::vector<Point> points;
    for (const auto& [frame, place] : motion_path.places()) {
        if (!projection.sees(place)) {
            continue;
        }
        const Point point = projection.project(place);
        if (points.empty() || glm::distance(points.back(), point) > 2) {
            points.push_back(point);
            pen.disc(point, 1.7, faded(ink::path, 0.8)); // Their spacing shows the speed.
        }
        if (keyed.find(frame) && keyed.keys.size() * 2 < motion_path.places().size()) {
            pen.diamond(point, 5.5, ink::path);
        }
    }
    pen.stroke(points, faded(ink::path, 0.4), 1.2);
}

void draw_legend(const Pen& pen, const Projection& projection, bool with_ghosts) {
    Point at = projection.area().corner + Point{22, projection.area().size.y - 18};
    const auto caption = [&](std::string_view words) {
        pen.text(at + Point{13, 0}, words, ink::faint, {0, 0.5});
        at.x += 38 + ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
    };
    pen.fill(std::array{at + Point{-9, 0}, at + Point{-5, -4}, at + Point{9, 0}, at + Point{-5, 4}}, ink::link);
    caption("Link");
    draw_joint_mark(pen, at, 5, JointKind::hinge);
    caption("Hinge");
    if (!projection.flat()) {
        draw_joint_mark(pen, at, 5, JointKind::ball);
        caption("Ball");
        pen.line(at + Point{-7, 5}, at + Point{7, -5}, ink::axis, 2);
        caption("Axis");
    }
    pen.fill(std::array{at + Point{-7, 0}, at + Point{5, -7}, at + Point{7, 0}, at + Point{5, 7}},
             faded(ink::limit, 0.6));
    caption("Limits");
    draw_effector_mark(pen, at, 5, false);
    caption("End effector");
    draw_effector_mark(pen, at, 5, true);
    caption("Pinned");
    if (with_ghosts) {
        draw_ghost_link(pen, at - Point{14, 0}, at + Point{5, 0}, 3.5, Ghost::earlier);
        caption("Key before");
        draw_ghost_link(pen, at - Point{14, 0}, at + Point{5, 0}, 3.5, Ghost::later);
        caption("Next key");
    }
}

} // namespace marionette::editor
