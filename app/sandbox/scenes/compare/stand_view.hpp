#pragma once

#include "app/sandbox/scenes/compare/stand.hpp"
#include "app/scenery/shapes.hpp"

namespace marionette::sandbox::compare {

/// The chain on its post, and the construction over it.
void draw_chain(const Stand& stand, const Rigid& world_from_stand, const scenery::Shapes& shapes, DrawList& list);

} // namespace marionette::sandbox::compare
