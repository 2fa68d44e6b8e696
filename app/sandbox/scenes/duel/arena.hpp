#pragma once

#include "app/scenery/shapes.hpp"

namespace marionette::sandbox::duel {

/// Where duels are fought: a paved court in a small amphitheatre, among mountains. It is centred on the origin, and
/// nothing stands within 5 m of that along X and Z.
class Arena {
public:
    /// The lease must outlive it.
    explicit Arena(MeshLease& meshes);

    /// It covers the whole view, so call it after what stands in it: hidden pixels are then never shaded.
    void draw(DrawList& list) const;

    /// For the scene's `Surroundings::own_sky`.
    [[nodiscard]] static const Lighting& lighting();

private:
    std::vector<DrawItem> items_;
};

} // namespace marionette::sandbox::duel
