#pragma once

#include <marionette/model.hpp>

namespace marionette::figure {

/// A level ellipse.
struct Ring {
    glm::vec3 centre{0};
    glm::vec2 radii{0}; ///< Along X and Z.
    int joint = 0;
    int other = 0;
    float others_weight = 0;
};

/// Adds a closed, smooth tube through rings that go from the bottom up, with each ring's weights.
void add_tube(Part& part, std::span<const Ring> rings, int sides = 14);

void add_ellipsoid(Part& part, const glm::vec3& centre, const glm::vec3& radii, int joint);

/// Part of a ring. Angles are in radians from the front, which is -Z, toward +X.
struct Arc {
    Ring ring;
    float from = 0;
    float to = 0; ///< More than `from`.
};

/// Adds an open, smooth sheet through arcs that go from the bottom up, such as a sash or half a skirt.
void add_sheet(Part& part, std::span<const Arc> arcs, int columns);

} // namespace marionette::figure
