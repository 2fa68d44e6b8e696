#pragma once

#include "app/scenery/shapes.hpp"

namespace marionette::sandbox {

/// The edges of the deck are this far from the origin, in metres.
inline constexpr double room_half_width = 5;

/// Where the sandbox stands: a deck on a mountain lake.
class Room {
public:
    /// Appends its meshes to the library. Both must outlive it.
    Room(MeshLibrary& meshes, const scenery::Shapes& shapes);

    /// Lights the list and gives it contact shadows, so call it after what stands in the room. Without the `deck`, a
    /// scene brings its own floor. With the light of its `own_sky`, it brings the landscape too.
    void draw(bool deck, const Lighting* own_sky, DrawList& list) const;

    /// A full-length mirror on the floor, a few steps ahead of upright `eyes`. It goes before the room in the list.
    void draw_mirror(const Rigid& eyes, DrawList& list) const;

private:
    const MeshLibrary& meshes_;
    const scenery::Shapes& shapes_;
    DrawItem landscape_;
    DrawItem timber_;
    DrawItem timber_shadows_;
};

/// Instead of the deck: a wide paved floor, round a spot on the ground.
void draw_plaza(const Rigid& ground, const scenery::Shapes& shapes, DrawList& list);

} // namespace marionette::sandbox
