#pragma once

#include <marionette/geometry.hpp>
#include <marionette/mesh.hpp>

namespace marionette::ik {

/// One connected piece of a surface, with a single point for the vertices that lie together at a seam.
struct Island {
    std::vector<Vec3> points;
    std::vector<std::uint32_t> indices; ///< Three different points for each triangle. A stray point has none.
};

struct Islands {
    struct Place {
        std::uint32_t island = 0;
        std::uint32_t point = 0;
    };

    std::vector<Island> islands;
    std::vector<Place> places; ///< Of each of the mesh's vertices.
};

[[nodiscard]] Islands find_islands(const Mesh& mesh);

} // namespace marionette::ik
