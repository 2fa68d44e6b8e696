#include "app/editor/view/marks.hpp"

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

} // namespace marionette::editor
