#pragma once

#include "app/editor/document/trail.hpp"
#include "app/editor/view/pen.hpp"

// Visual aids that are drawn around a skeleton.
namespace marionette::editor {

/// The flat view's background, with grid lines at powers of ten.
void draw_grid(const Pen& pen, const Projection& projection);

void draw_motion_path(const Pen& pen, const Projection& projection, const MotionPath& motion_path,
                      const Keyframes& keyed);

/// Explains the marks, along the bottom of the view.
void draw_legend(const Pen& pen, const Projection& projection, bool with_ghosts);

} // namespace marionette::editor
