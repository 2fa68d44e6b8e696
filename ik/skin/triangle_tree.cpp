#include "ik/skin/triangle_tree.hpp"

#include <algorithm>

namespace marionette::ik {
namespace {

constexpr std::size_t leaf_size = 6;
constexpr double end_margin = 1e-4; // Of the segment's length.
constexpr Box nothing{Vec3(std::numeric_limits<double>::max()), Vec3(std::numeric_limits<double>::lowest())};

void grow(Box& box, const Vec3& point) {
    box = {glm::min(box.min, point), glm::max(box.max, point)};
}

bool passes(const Box& box, const Vec3& from, const Vec3& per_unit) {
    const Vec3 a = (box.min - from) * per_unit;
    const Vec3 b = (box.max - from) * per_unit;
    const Vec3 enter = glm::min(a, b);
    const Vec3 leave = glm::max(a, b);
    return std::max({enter.x, enter.y, enter.z, 0.0}) <= std::min({leave.x, leave.y, leave.z, 1.0});
}

} // namespace

Box bounds_of(std::span<const Vec3> points) {
    Box box = nothing;
    for (const Vec3& point : points) {
        grow(box, point);
    }
    return box;
}

TriangleTree::TriangleTree(std::span<const Vec3> points, std::span<const std::uint32_t> indices) : points_(points) {
    for (std::size_t corner = 0; corner + 2 < indices.size(); corner += 3) {
        triangles_.push_back({indices[corner], indices[corner + 1], indices[corner + 2]});
    }
    if (!triangles_.empty()) {
        add_node(0, triangles_.size());
    }
}

void TriangleTree::add_node(std::size_t first, std::size_t end) {
    const std::span<Triangle> own = std::span(triangles_).subspan(first, end - first);
    Box box = nothing;
    for (const Triangle& triangle : own) {
        for (const std::uint32_t corner : triangle) {
            grow(box, points_[corner]);
        }
    }
    const std::size_t node = nodes_.size();
    nodes_.push_back({box, 0, first, own.size() <= leaf_size ? end : first});
    if (own.size() > leaf_size) {
        const Vec3 size = box.max - box.min;
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        std::nth_element(
            own.begin(), own.begin() + std::ssize(own) / 2, own.end(),
            [&](const Triangle& a, const Triangle& b) { return points_[a[0]][axis] < points_[b[0]][axis]; });
        add_node(first, first + own.size() / 2);
        add_node(first + own.size() / 2, end);
    }
    nodes_[node].after = nodes_.size();
}

bool TriangleTree::crosses(const Vec3& from, const Vec3& to) const {
    const Vec3 line = to - from;
    // Finite even along an axis, where an infinity times zero would be no number.
    const Vec3 per_unit = glm::clamp(1.0 / line, -1e200, 1e200);
    for (std::size_t at = 0; at < nodes_.size();) {
        const Node& node = nodes_[at];
        if (!passes(node.box, from, per_unit)) {
            at = node.after;
            continue;
        }
        for (std::size_t triangle = node.first; triangle < node.end; ++triangle) {
            if (pierced(triangles_[triangle], from, line)) {
                return true;
            }
        }
        ++at;
    }
    return false;
}

/// Moller and Trumbore, 1997. A degenerate or edge-on triangle gives no number, which fails every comparison.
bool TriangleTree::pierced(const Triangle& triangle, const Vec3& from, const Vec3& line) const {
    constexpr double seam = 1e-9; // Neighbours overlap by this, so that no line slips between them.
    const Vec3& corner = points_[triangle[0]];
    const Vec3 first = points_[triangle[1]] - corner;
    const Vec3 second = points_[triangle[2]] - corner;
    const Vec3 across = glm::cross(line, second);
    const double scale = 1 / glm::dot(first, across);
    const Vec3 raised = glm::cross(from - corner, first);
    const double u = glm::dot(from - corner, across) * scale;
    const double v = glm::dot(line, raised) * scale;
    const double along = glm::dot(second, raised) * scale;
    return u >= -seam && v >= -seam && u + v <= 1 + seam && along > end_margin && along < 1 - end_margin;
}

} // namespace marionette::ik
