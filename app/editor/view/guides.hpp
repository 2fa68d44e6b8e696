#pragma once

#include "app/editor/document/trail.hpp"
#include "app/editor/view/pen.hpp"

// What is drawn around a skeleton to help read it.
namespace marionette::editor {

/// The backdrop of a flat view, with lines at round distances.
void draw_grid(const Pen& pen, const Lens& lens);

void draw_trail(const Pen& pen, const Lens& lens, const Trail& trail, const Keyframes& keyed);

/// Says what each mark means, along the foot of the view.
void draw_legend(const Pen& pen, const Lens& lens, bool with_ghosts);

} // namespace marionette::editor
