#pragma once

#include <marionette/model.hpp>

namespace marionette::sandbox::puppet {

/// A level ellipse that a turned piece passes through.
struct Section {
    float y = 0;
    float half_width = 0;
    float half_depth = 0; ///< Zero makes it round.
    float z = 0;
};

/// As from a lathe: a closed surface that runs smoothly through the sections, which go from the bottom up.
[[nodiscard]] Mesh turned_piece(std::initializer_list<Section> sections);

[[nodiscard]] Mesh ellipsoid(const glm::vec3& centre, const glm::vec3& radii);

/// Pale grain, to be tinted. It tiles.
[[nodiscard]] Texture wood_grain();

/// A varnished piece on a joint, for a model whose first texture is `wood_grain`. The grain runs along its Y.
[[nodiscard]] Part wooden_part(int joint, Mesh mesh, const glm::vec3& colour);

} // namespace marionette::sandbox::puppet
