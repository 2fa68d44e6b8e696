// The view from the sandbox: a calm lake among mountains, late in the afternoon. All of it is computed.
#pragma once

#include "engine/draw/lighting.hpp"

#include <marionette/mesh.hpp>

namespace marionette::scenery {

/// The whole sphere of the view, for Shading::backdrop. Nearer things come first, so that few pixels are drawn twice.
[[nodiscard]] Mesh landscape_mesh();

/// Its sun, its sky and its water as light, with a wooden floor underfoot.
[[nodiscard]] const Lighting& landscape_lighting();

/// The view over a wall: taller mountains, higher clouds and no shore. The sun is behind a user who faces -Z, to their
/// left, so it lights whoever faces them.
[[nodiscard]] Mesh highland_mesh();
[[nodiscard]] const Lighting& highland_lighting();

} // namespace marionette::scenery
