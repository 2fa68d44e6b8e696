#include "ik/skin/triangle_tree.hpp"

#include <algorithm>
#include <limits>

namespace marionette::ik {
namespace {

constexpr std::size_t leaf_size = 6;
constexpr double end_margin = 1e-4; // Of the segment's length.
constexpr Box empty_box{Vec3(std::numeric_limits<double>::max()), Vec3(std::numeric_limits<double>::lowest())};

void grow(Box& box, const Vec3& point) {
    box = {glm::min(box.min, point), glm::max(box.max, point)};
}

bool hits_box(const Box& box, const Vec3& from, const Vec3& inverse_direction) {
    const Vec3 a = (box.min - from) * inverse_direction;
    const Vec3 b = (box.max - from) * inverse_direction;
    const Vec3 enter = glm::min(a, b);
    const Vec3 leave = glm::max(a, b);
    return std::max({enter.x, enter.y, enter.z, 0.0}) <= std::min({leave.x, leave.y, leave.z, 1.0});
}

} // namespace

Box bounds_of(std::span<const Vec3> points) {
    Box box = empty_box;
    for (const Vec3& point : points) {
        grow(box, point);
    }
    return box;
}

/// A triangle with a copy of its first corner, so that sorting reads memory in order.
struct TriangleTree::Placed {
    glm::vec3 place;
    Triangle triangle;
};

TriangleTree::TriangleTree(std::span<const Vec3> points, std::span<const std::uint32_t> indices) : points_(points) {
    const Box bounds = bounds_of(points);
    const double size = std::max(glm::distance(bounds.min, bounds.max), std::numeric_limits<double>::min());
    std::vector<Placed> placed;
    placed.reserve(indices.size() / 3);
    for (std::size_t corner = 0; corner + 2 < indices.size(); corner += 3) {
        placed.push_back({(points[indices[corner]] - bounds.min) / size,
                          {indices[corner], indices[corner + 1], indices[corner + 2]}});
    }
    triangles_.reserve(placed.size());
    nodes_.reserve(4 * placed.size() / leaf_size + 1);
    if (!placed.empty()) {
        add_node(placed);
    }
}

Box TriangleTree::add_node(std::span<Placed> own) {
    const std::size_t node = nodes_.size();
    nodes_.emplace_back();
    Box box = empty_box;
    if (own.size() <= leaf_size) {
        nodes_[node].first = static_cast<std::uint32_t>(triangles_.size());
        for (const Placed& each : own) {
            for (const std::uint32_t corner : triangles_.emplace_back(each.triangle)) {
                grow(box, points_[corner]);
            }
        }
        nodes_[node].end = static_cast<std::uint32_t>(triangles_.size());
    } else {
        // A sample is enough to choose the longest axis.
        for (std::size_t at = 0; at < own.size(); at += 1 + own.size() / 64) {
            grow(box, own[at].place);
        }
        const Vec3 size = box.max - box.min;
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        std::nth_element(own.begin(), own.begin() + std::ssize(own) / 2, own.end(),
                         [&](const Placed& a, const Placed& b) { return a.place[axis] < b.place[axis]; });
        box = add_node(own.first(own.size() / 2));
        const Box second = add_node(own.subspan(own.size() / 2));
        grow(box, second.min);
        grow(box, second.max);
    }
    nodes_[node].box = box;
    nodes_[node].after = static_cast<std::uint32_t>(nodes_.size());
    return box;
}

bool TriangleTree::crosses(const Vec3& from, const Vec3& to) const {
    const Vec3 line = to - from;
    // Clamped, because along an axis infinity times zero would be NaN.
    const Vec3 inverse_direction = glm::clamp(1.0 / line, -1e200, 1e200);
    for (std::size_t at = 0; at < nodes_.size();) {
        const Node& node = nodes_[at];
        if (!hits_box(node.box, from, inverse_direction)) {
            at = node.after;
            continue;
        }
        for (std::size_t triangle = node.first; triangle < node.end; ++triangle) {
            if (hits_triangle(triangles_[triangle], from, line)) {
                return true;
            }
        }
        ++at;
    }
    return false;
}

/// Moller and Trumbore, 1997. A degenerate or edge-on triangle gives NaN, which fails every comparison.
bool TriangleTree::hits_triangle(const Triangle& triangle, const Vec3& from, const Vec3& line) const {
    constexpr double overlap = 1e-9; // Neighbours overlap by this, so that no line slips between them.
    const Vec3& corner = points_[triangle[0]];
    const Vec3 first = points_[triangle[1]] - corner;
    const Vec3 second = points_[triangle[2]] - corner;
    const Vec3 p = glm::cross(line, second);
    const double scale = 1 / glm::dot(first, p);
    const Vec3 q = glm::cross(from - corner, first);
    const double u = glm::dot(from - corner, p) * scale;
    const double v = glm::dot(line, q) * scale;
    const double along = glm::dot(second, q) * scale;
    return u >= -overlap && v >= -overlap && u + v <= 1 + overlap && along > end_margin && along < 1 - end_margin;
}

} // namespace marionette::ik
