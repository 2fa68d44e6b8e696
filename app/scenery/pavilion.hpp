#pragma once

#include <marionette/mesh.hpp>

namespace marionette::scenery {

/// What stands round the edge of a square deck on the lake: a rail, and a pergola with lanterns on each side.
struct Pavilion {
    Mesh timber;  ///< Lit by `landscape_lighting`, for Shading::baked.
    Mesh shadows; ///< What it casts on the deck, at a height of 0. They lie beyond the reach of the shadow map.
};

[[nodiscard]] Pavilion make_pavilion(float half_width);

} // namespace marionette::scenery
