// An approximate convex decomposition: the most concave piece is cut in two until all are nearly convex.
#include "ik/control/convex.hpp"
#include "ik/skeleton/rotation.hpp"
#include "ik/skin/triangle_tree.hpp"

#include <marionette/control.hpp>

#include <cmath>
#include <tuple>

namespace marionette {
using namespace ik;
namespace {

constexpr std::size_t max_pieces = 8;
constexpr double tolerance_m = 0.001;
constexpr double convex_enough_m = 0.006;
constexpr std::size_t max_samples = 400; // Of the triangles that a cut is chosen by.

using Triangle = std::array<Vec3, 3>;
using Surface = std::vector<Triangle>;

std::vector<Vec3> distinct_corners(const Surface& surface) {
    std::vector<Vec3> corners;
    for (const Triangle& triangle : surface) {
        corners.insert(corners.end(), triangle.begin(), triangle.end());
    }
    std::ranges::sort(corners, {}, [](const Vec3& point) { return std::tuple(point.x, point.y, point.z); });
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    return corners;
}

/// The part on the side of the plane that its normal points to.
Surface clipped(const Surface& surface, const Plane& plane) {
    Surface kept;
    for (const Triangle& triangle : surface) {
        std::array<Vec3, 4> polygon{};
        std::size_t count = 0;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3& from = triangle[corner];
            const Vec3& to = triangle[(corner + 1) % 3];
            const double from_height = glm::dot(from, plane.normal) - plane.height;
            const double to_height = glm::dot(to, plane.normal) - plane.height;
            if (from_height >= 0) {
                polygon[count++] = from;
            }
            if (from_height * to_height < 0) {
                polygon[count++] = glm::mix(from, to, from_height / (from_height - to_height));
            }
        }
        for (std::size_t last = 2; last < count; ++last) {
            kept.push_back({polygon[0], polygon[last - 1], polygon[last]});
        }
    }
    return kept;
}

Plane flipped(const Plane& plane) {
    return {-plane.normal, -plane.height};
}

/// Evenly spaced triangles, so that a fine mesh costs no more to judge than a coarse one.
Surface sample_of(const Surface& surface) {
    Surface sample;
    for (std::size_t index = 0; index < surface.size(); index += surface.size() / max_samples + 1) {
        sample.push_back(surface[index]);
    }
    return sample;
}

struct Concavity {
    double deepest = 0;
    double volume = 0; ///< Roughly, of the air inside the hull.
};

/// How far triangles lie inside the hull. The nearer side counts, as a file's winding cannot be trusted.
Concavity concavity_of(const Surface& surface) {
    Concavity concavity;
    const PointSet corners(distinct_corners(surface));
    for (const auto& [a, b, c] : surface) {
        const Vec3 normal = glm::cross(b - a, c - a);
        if (const double twice_area = glm::length(normal); twice_area > 1e-9) {
            const double volume =
                std::min(glm::dot(corners.support(normal) - a, normal), glm::dot(a - corners.support(-normal), normal));
            concavity.deepest = std::max(concavity.deepest, volume / twice_area);
            concavity.volume += volume / 2;
        }
    }
    return concavity;
}

/// Of a few cuts across each axis, the one that leaves the least air in the two hulls.
Plane best_cut(const Surface& sample) {
    const Box box = bounds_of(distinct_corners(sample));
    Plane best;
    double least = HUGE_VAL;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double share : {0.5, 0.25, 0.75}) {
            const Plane cut{unit_axis(axis), glm::mix(box.min[axis], box.max[axis], share)};
            const double air =
                concavity_of(clipped(sample, cut)).volume + concavity_of(clipped(sample, flipped(cut))).volume;
            if (air < least) {
                least = air;
                best = cut;
            }
        }
    }
    return best;
}

/// A capsule or a sphere if one fits closely, as it is far quicker to check. Else the hull.
ConvexShape shape_round(int joint, std::span<const Vec3> points) {
    // A large piece is fitted less closely, or its hull would have thousands of corners.
    const Box box = bounds_of(points);
    const double tolerance = std::max(tolerance_m, glm::distance(box.min, box.max) / 400);
    const std::vector<Vec3> corners = hull_corners(points, tolerance);
    const Hull hull = make_hull(corners, corners.size() == points.size() ? 0 : tolerance);

    const auto& [axis, radius] = hull.bounds;
    constexpr int directions = 200;
    double loosest = 0;
    for (int index = 0; index < directions; ++index) { // A Fibonacci lattice on the sphere.
        const double z = (2 * index + 1.0) / directions - 1;
        const double angle = index * full_turn * std::numbers::phi;
        const Vec3 out = Vec3{0, 0, z} + std::sqrt(1 - z * z) * Vec3{std::cos(angle), std::sin(angle), 0};
        loosest = std::max(loosest, std::max(glm::dot(axis.from, out), glm::dot(axis.to, out)) + radius -
                                        glm::dot(hull.points.support(out), out) - hull.radius);
    }
    return loosest < 2 * tolerance ? ConvexShape{joint, {axis.from, axis.to}, radius}
                                   : ConvexShape{joint, corners, hull.radius};
}

struct Piece {
    explicit Piece(Surface triangles) : surface(std::move(triangles)) {
        const Concavity concavity = concavity_of(sample_of(surface));
        air = concavity.deepest > convex_enough_m ? concavity.volume : 0;
    }

    Surface surface;
    double air = 0;
};

} // namespace

std::vector<ConvexShape> fit_convex_shapes(int joint, const Mesh& mesh) {
    Surface whole;
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        whole.push_back({mesh.positions.at(mesh.indices[first]), mesh.positions.at(mesh.indices[first + 1]),
                         mesh.positions.at(mesh.indices[first + 2])});
    }
    std::vector pieces{Piece(std::move(whole))};
    while (pieces.size() < max_pieces) {
        Piece& worst = *std::ranges::max_element(pieces, {}, &Piece::air);
        if (worst.air == 0) {
            break;
        }
        const Plane cut = best_cut(sample_of(worst.surface));
        Piece other(clipped(worst.surface, flipped(cut)));
        worst = Piece(clipped(worst.surface, cut));
        pieces.push_back(std::move(other));
    }

    std::vector<ConvexShape> shapes;
    for (const Piece& piece : pieces) {
        if (const std::vector<Vec3> points = distinct_corners(piece.surface); !points.empty()) {
            shapes.push_back(shape_round(joint, points));
        }
    }
    return shapes;
}

} // namespace marionette
