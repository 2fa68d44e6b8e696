#include "ik/control/convex.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace marionette::ik {
namespace {

/// Up to four points of the Minkowski difference A - B, and the point of their hull that is nearest to the origin.
class Simplex {
public:
    /// Adds a corner, and keeps only those that the nearest point needs. False if that is no nearer than before.
    bool add(const Vec3& on_a, const Vec3& difference) {
        newest_ = {on_a, difference};
        Face all{.count = count_};
        best_.squared_distance = squared_distance;
        search(all);
        if (!(best_.squared_distance < squared_distance)) {
            return false;
        }
        squared_distance = best_.squared_distance;
        nearest = difference;
        nearest_on_a = on_a;
        for (int index = 0; index < best_.count; ++index) {
            const Corner& corner = corners_[index] = corners_[best_.corners[index]];
            nearest += best_.weights[index] * (corner.difference - difference);
            nearest_on_a += best_.weights[index] * (corner.on_a - on_a);
        }
        corners_[best_.count] = newest_;
        count_ = best_.count + 1;
        return true;
    }

    [[nodiscard]] bool holds_origin() const { return count_ == 4 || squared_distance < 1e-18; }

    Vec3 nearest{0};
    Vec3 nearest_on_a{0};
    double squared_distance = HUGE_VAL;

private:
    struct Corner {
        Vec3 on_a;
        Vec3 difference;
    };

    /// The newest corner and some older ones. The new nearest point always lies on such a face.
    struct Face {
        std::array<int, 3> corners{0, 1, 2};
        int count = 0;
        Vec3 weights{0}; ///< Barycentric, of the origin's projection. NaN for a flat face.
        double squared_distance = 0;
    };

    void project_origin(Face& face) const {
        const Vec3 to_origin = -newest_.difference;
        const auto edge = [&](int index) { return corners_[face.corners[index]].difference + to_origin; };
        Vec3 miss = to_origin;
        if (face.count == 1) {
            const Vec3 u = edge(0);
            face.weights = {glm::dot(to_origin, u) / glm::dot(u, u), 0, 0};
            miss -= face.weights.x * u;
        } else if (face.count > 1) {
            const Vec3 u = edge(0);
            const Vec3 v = edge(1);
            const Vec3 normal = glm::cross(u, v);
            const Vec3 w = face.count == 2 ? normal : edge(2);
            const Vec3 across = glm::cross(to_origin, w);
            face.weights =
                Vec3{-glm::dot(v, across), glm::dot(u, across), glm::dot(to_origin, normal)} / glm::dot(w, normal);
            miss = face.count == 2 ? std::exchange(face.weights.z, 0) * normal : Vec3{0};
        }
        face.squared_distance = glm::dot(miss, miss);
    }

    /// If the origin projects outside the face, the nearest point is on a side opposite a negative weight.
    void search(Face& face) {
        project_origin(face);
        if (face.squared_distance >= best_.squared_distance) {
            return;
        }
        bool is_inside = face.weights.x + face.weights.y + face.weights.z <= 1;
        for (int index = 0; index < face.count; ++index) {
            if (!(face.weights[index] >= 0)) {
                is_inside = false;
                Face side{face.corners, face.count - 1};
                std::shift_left(side.corners.begin() + index, side.corners.end(), 1);
                search(side);
            }
        }
        best_ = is_inside ? face : best_;
    }

    std::array<Corner, 4> corners_{};
    int count_ = 0;
    Corner newest_{};
    Face best_;
};

/// Between the hulls of two sets of points, with no radii.
Gap gap_between_points(const auto& a, const PointSet& b, const Rigid& a_from_b, Vec3 normal, double enough,
                       double tolerance) {
    constexpr int max_iterations = 32;
    const Quat b_from_a = glm::conjugate(a_from_b.orientation);
    Simplex simplex;
    Gap best{-HUGE_VAL};
    for (int iteration = 0; iteration < max_iterations; ++iteration) {
        const Vec3& on_a = a.support(-normal);
        const Vec3 difference = on_a - a_from_b * b.support(b_from_a * normal);
        // The shapes are this far apart along the normal, which bounds their distance from below.
        if (const double along = glm::dot(difference, normal); along > best.distance) {
            best = {along, normal, iteration == 0 ? on_a : simplex.nearest_on_a};
        }
        if (best.distance >= enough || std::sqrt(simplex.squared_distance) - best.distance <= tolerance ||
            !simplex.add(on_a, difference) || simplex.holds_origin()) {
            break;
        }
        normal = simplex.nearest / std::sqrt(simplex.squared_distance);
    }
    best.point = simplex.squared_distance < HUGE_VAL ? simplex.nearest_on_a : best.point;
    return best;
}

const Vec3& farthest_from(std::span<const Vec3> points, const Vec3& from) {
    return *std::ranges::max_element(points, {}, [&](const Vec3& point) { return glm::distance(point, from); });
}

/// The thinnest capsule round the points whose axis passes through `centre` along the unit vector `direction`.
Capsule capsule_along(std::span<const Vec3> points, const Vec3& centre, const Vec3& direction) {
    const auto squared_offset = [&](const Vec3& point) {
        const Vec3 across = glm::cross(point - centre, direction);
        return glm::dot(across, across);
    };
    const double squared_radius = squared_offset(*std::ranges::max_element(points, {}, squared_offset));
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const Vec3& point : points) {
        const double along = glm::dot(point - centre, direction);
        const double cap = std::sqrt(squared_radius - squared_offset(point));
        low = std::min(low, along + cap);
        high = std::max(high, along - cap);
    }
    return {{centre + direction * low, centre + direction * std::max(low, high)}, std::sqrt(squared_radius)};
}

/// Starts from the two points that are farthest apart, and moves each end of the axis while the volume falls.
Capsule fit_capsule(std::span<const Vec3> points) {
    const Vec3& first = farthest_from(points, points.front());
    std::array ends{first, farthest_from(points, first)};
    const double length = glm::distance(ends[0], ends[1]);
    if (length == 0) {
        return {{first, first}};
    }
    const auto fitted = [&] { return capsule_along(points, ends[0], glm::normalize(ends[1] - ends[0])); };
    const auto volume = [](const Capsule& one) {
        return one.radius * one.radius * (glm::distance(one.axis.from, one.axis.to) + one.radius * 4 / 3);
    };
    constexpr int rounds = 8;
    constexpr int moves = 12; // Each end, along each axis, each way.
    Capsule best = fitted();
    for (int round = 0; round < rounds; ++round) {
        for (int move = 0; move < moves; ++move) {
            double& coordinate = ends[move / 6][move / 2 % 3];
            const double before =
                std::exchange(coordinate, coordinate + (move % 2 == 0 ? length : -length) / (6 * std::pow(1.5, round)));
            if (const Capsule trial = fitted(); volume(trial) < volume(best)) {
                best = trial;
            } else {
                coordinate = before;
            }
        }
    }
    return best;
}

} // namespace

PointSet::PointSet(std::span<const Vec3> points) {
    for (const Vec3& point : points) {
        add(point);
    }
}

void PointSet::add(const Vec3& point) {
    const std::size_t lane = points_.size() % 4;
    points_.push_back(point);
    if (lane == 0) {
        blocks_.push_back({}); // The spare lanes are copies of the first point.
    }
    for (int axis = 0; axis < 3; ++axis) {
        blocks_.back()[axis][lane] = static_cast<float>(point[axis] - points_.front()[axis]);
    }
}

const Vec3& PointSet::support(const Vec3& direction) const {
    using Indices = int __attribute__((vector_size(16)));
    const glm::vec3 along(direction);
    Floats most{};
    Indices farthest{};
    Indices indices{0, 1, 2, 3};
    for (const auto& [x, y, z] : blocks_) {
        const Floats heights = x * along.x + y * along.y + z * along.z;
        farthest = heights > most ? indices : farthest;
        most = heights > most ? heights : most;
        indices += 4;
    }
    int best = 0;
    for (int lane = 1; lane < 4; ++lane) {
        best = most[lane] > most[best] ? lane : best;
    }
    return points_[farthest[best]];
}

Hull make_hull(std::span<const Vec3> points, double radius) {
    Capsule bounds = fit_capsule(points);
    bounds.radius += radius;
    return {PointSet(points), radius, bounds};
}

std::vector<Vec3> hull_corners(std::span<const Vec3> points, double tolerance) {
    struct Point {
        const Vec3& place;
        [[nodiscard]] const Vec3& support(const Vec3& /*direction*/) const { return place; }
    };
    const PointSet all(points);
    PointSet corners;
    corners.add(all.support({1, 0, 0}));
    const double precision = tolerance / 4;
    for (const Vec3& point : points) {
        for (std::size_t tries = 0; tries < points.size(); ++tries) {
            const Gap gap = gap_between_points(Point{point}, corners, {}, {0, 0, 1}, HUGE_VAL, precision);
            if (gap.distance + precision <= tolerance) {
                break;
            }
            corners.add(all.support(gap.normal));
        }
    }
    return corners.all();
}

Gap gap_between(const Capsule& a, const Capsule& b) {
    const Segment across = closest_points(a.axis, b.axis);
    const double length = glm::distance(across.from, across.to);
    const Vec3 normal = length > 0 ? (across.from - across.to) / length : Vec3{0, 0, 1};
    return {length - a.radius - b.radius, normal, across.from - normal * a.radius};
}

Gap gap_between(const Hull& a, const Hull& b, const Rigid& a_from_b, const Vec3& guess, double enough,
                double tolerance) {
    const double radii = a.radius + b.radius;
    const Gap gap = gap_between_points(a.points, b.points, a_from_b, guess, enough + radii, tolerance);
    return {gap.distance - radii, gap.normal, gap.point - gap.normal * a.radius};
}

} // namespace marionette::ik
