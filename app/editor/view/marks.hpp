#pragma once

#include "app/editor/view/pen.hpp"

// The signs that a skeleton and its legend share. Each has a shape of its own, not only a colour.
namespace marionette::editor {

void draw_joint_mark(const Pen& pen, const Point& at, double radius, JointKind kind);
void draw_effector_mark(const Pen& pen, const Point& at, double radius, bool pinned);

/// The pose at the key before the frame is dashed, and that at the key after it is solid.
enum class Ghost { earlier, later };
void draw_ghost_link(const Pen& pen, const Point& from, const Point& to, double radius, Ghost kind);

/// X, Y or Z, on a disc of that axis's colour.
void draw_axis_letter(const Pen& pen, const Point& at, int axis);

} // namespace marionette::editor
