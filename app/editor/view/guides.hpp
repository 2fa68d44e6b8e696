#pragma once

#include "app/editor/document/trail.hpp"
#include "app/editor/view/pen.hpp"

// The marks of a skeleton, each with its own shape as well as its own colour, and the visual aids around it.
namespace marionette::editor {

void draw_joint_mark(const Pen& pen, const Point& at, double radius, JointKind kind);
void draw_effector_mark(const Pen& pen, const Point& at, double radius, bool pinned);

/// An onion skin: dashed for the previous key, and solid for the next.
enum class Ghost { earlier, later };
void draw_ghost_link(const Pen& pen, const Point& from, const Point& to, double radius, Ghost kind);

/// X, Y or Z, on a disc of that axis's colour.
void draw_axis_letter(const Pen& pen, const Point& at, int axis);

/// The flat view's background, with grid lines at powers of ten.
void draw_grid(const Pen& pen, const Projection& projection);

/// Shows which way the model's axes point, around `at`. One that is seen end on is left out.
void draw_axes(const Pen& pen, const Projection& projection, const Point& at);

void draw_motion_path(const Pen& pen, const Projection& projection, const MotionPath& motion_path,
                      const Keyframes& keyed);

/// Explains the marks, along the bottom of the view.
void draw_legend(const Pen& pen, const Projection& projection, bool with_balls, bool with_ghosts);

} // namespace marionette::editor
