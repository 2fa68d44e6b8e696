#pragma once

#include "app/editor/view/pen.hpp"

// The symbols that a skeleton and its legend share. Each has its own shape as well as its own colour.
namespace marionette::editor {

void draw_joint_mark(const Pen& pen, const Point& at, double radius, JointKind kind);
void draw_effector_mark(const Pen& pen, const Point& at, double radius, bool pinned);

/// An onion skin: dashed for the previous key, and solid for the next.
enum class Ghost { earlier, later };
void draw_ghost_link(const Pen& pen, const Point& from, const Point& to, double radius, Ghost kind);

/// X, Y or Z, on a disc of that axis's colour.
void draw_axis_letter(const Pen& pen, const Point& at, int axis);

} // namespace marionette::editor
