#include "app/editor/view/guides.hpp"

namespace marionette::editor {

void draw_joint_mark(const Pen& pen, const Point& at, double radius, JointKind kind) {
    if (kind == JointKind::free || kind == JointKind::slider) {
        pen.diamond(at, radius * 1.5 + 2, ink::outline);
        pen.diamond(at, radius * 1.5, ink::joint);
        return;
    }
    radius *= kind == JointKind::fixed ? 0.55 : 1;
    pen.disc(at, radius + 1.5, ink::outline);
    pen.disc(at, radius, kind == JointKind::fixed ? ink::faint : ink::joint);
    if (kind == JointKind::hinge) {
        pen.disc(at, radius * 0.36, ink::outline);
    }
}

void draw_effector_mark(const Pen& pen, const Point& at, double radius, bool pinned) {
    pen.square(at, radius + 1.5, ink::outline);
    pen.square(at, radius, pinned ? ink::pin : ink::effector);
    for (const double slant : {-1.0, 1.0}) {
        if (const Point arm = Point{1, slant} * radius * 0.55; pinned) {
            pen.line(at - arm, at + arm, ink::joint, 2);
        }
    }
}

void draw_ghost_link(const Pen& pen, const Point& from, const Point& to, double radius, Ghost kind) {
    if (kind == Ghost::later) {
        pen.line(from, to, ink::later, radius);
        pen.disc(to, radius, ink::later);
        return;
    }
    constexpr double dash_pitch = 9;
    constexpr double max_dashes = 200; // A link that passes near the camera is very long.
    const int dashes = static_cast<int>(std::clamp(glm::distance(from, to) / dash_pitch, 1.0, max_dashes));
    const Point step = (to - from) / static_cast<double>(dashes);
    for (int dash = 0; dash < dashes; ++dash) {
        const Point start = from + step * static_cast<double>(dash);
        pen.line(start, start + step * 0.55, ink::earlier, 0.6 * radius);
    }
    pen.circle(to, radius, ink::earlier, 1.5);
}

void draw_axis_letter(const Pen& pen, const Point& at, int axis) {
    pen.disc(at, 8, ink::axes[axis]);
    pen.text(at, std::array{"X", "Y", "Z"}[axis], IM_COL32_BLACK, {0.5, 0.5});
}

void draw_axes(const Pen& pen, const Projection& projection, const Point& at) {
    constexpr double length = 26;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 seen = projection.in_view(glm::dmat3(1)[axis]);
        if (const Point arm{seen.x, -seen.y}; glm::length(arm) > 0.3) {
            pen.line(at, at + arm * length, ink::axes[axis], 2);
            draw_axis_letter(pen, at + arm * length, axis);
        }
    }
}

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

void draw_legend(const Pen& pen, const Projection& projection, bool with_balls, bool with_ghosts) {
    Point at = projection.area().corner + Point{22, projection.area().size.y - 18};
    const auto caption = [&](std::string_view words) {
        pen.text(at + Point{13, 0}, words, ink::faint, {0, 0.5});
        at.x += 38 + ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
    };
    pen.fill(std::array{at + Point{-9, 0}, at + Point{-5, -4}, at + Point{9, 0}, at + Point{-5, 4}}, ink::link);
    caption("Link");
    draw_joint_mark(pen, at, 5, JointKind::hinge);
    caption("Hinge");
    if (with_balls) {
        draw_joint_mark(pen, at, 5, JointKind::ball);
        caption("Ball");
    }
    if (!projection.flat()) {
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
