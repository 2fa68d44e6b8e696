#pragma once

#include <marionette/geometry.hpp>
#include <marionette/mesh.hpp>

namespace marionette::ik {

/// A connected component of a mesh, with coincident vertices welded into one point.
struct Island {
    std::vector<Vec3> points;
    std::vector<std::uint32_t> indices; ///< Three distinct points for each triangle. Empty for a lone point.
};

struct Islands {
    struct Location {
        std::uint32_t island = 0;
        std::uint32_t point = 0;
    };

    std::vector<Island> islands;
    std::vector<Location> locations; ///< For each vertex of the mesh.
};

[[nodiscard]] Islands find_islands(const Mesh& mesh);

} // namespace marionette::ik
