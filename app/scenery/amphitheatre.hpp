#pragma once

#include "engine/draw/lighting.hpp"

#include <marionette/mesh.hpp>

namespace marionette::scenery {

/// Of the wall round the court, in metres.
inline constexpr float court_radius = 7.6F;
inline constexpr float court_wall_height = 2.0F;

/// A round wall with gates, tiers of seats, battlements and four towers, for Shading::baked. It has no floor, and only
/// the faces that can be seen from the court.
[[nodiscard]] Mesh amphitheatre_mesh(const Lighting& lighting);

} // namespace marionette::scenery
