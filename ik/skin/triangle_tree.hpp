#pragma once

#include <marionette/skeleton.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace marionette::ik {

/// The smallest box round the points. With none, its `min` is above its `max`.
[[nodiscard]] Box bounds_of(std::span<const Vec3> points);

/// A bounding volume hierarchy of triangles, for visibility tests.
class TriangleTree {
public:
    /// `points` must outlive it. Three `indices` make a triangle.
    TriangleTree(std::span<const Vec3> points, std::span<const std::uint32_t> indices);

    /// Whether the segment passes through a triangle, from either side. Touching one with an end does not count.
    [[nodiscard]] bool crosses(const Vec3& from, const Vec3& to) const;

private:
    using Triangle = std::array<std::uint32_t, 3>;

    /// Stored depth first, so a node's first child follows it.
    struct Node {
        Box box;
        std::uint32_t after = 0; ///< The first node after this one's subtree.
        std::uint32_t first = 0; ///< A leaf's triangles; none for any other node.
        std::uint32_t end = 0;
    };

    struct Placed;

    /// Adds a subtree, and returns its bounds.
    Box add_node(std::span<Placed> own);
    [[nodiscard]] bool hits_triangle(const Triangle& triangle, const Vec3& from, const Vec3& line) const;

    std::span<const Vec3> points_;
    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;
};

} // namespace marionette::ik
