#pragma once

#include "app/scenery/shapes.hpp"

namespace marionette::sandbox {

/// The walls are this far from the origin, in metres.
inline constexpr double room_half_width = 5;

/// Draw it after what stands in it, so that hidden parts are not shaded.
void draw_room(const scenery::Shapes& shapes, DrawList& list);

/// Instead of the room: a wide floor under a plain sky, round a spot on the ground.
void draw_open_air(const Rigid& ground, const scenery::Shapes& shapes, DrawList& list);

/// A full-length mirror on the floor, a few steps ahead of upright `eyes`. It goes before the room in the list.
void draw_mirror(const Rigid& eyes, const scenery::Shapes& shapes, DrawList& list);

} // namespace marionette::sandbox
