#include "ik/control/collision_model.hpp"

#include "ik/skeleton/rotation.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

Vec3 middle_of(const Capsule& capsule) {
    return (capsule.axis.from + capsule.axis.to) / 2.0;
}

double reach_of(const Capsule& capsule) {
    return glm::distance(capsule.axis.from, capsule.axis.to) / 2 + capsule.radius;
}

Gap gap_above(const Plane& plane, const Vec3& point, double radius) {
    return {glm::dot(point, plane.normal) - plane.height - radius, plane.normal, point - plane.normal * radius};
}

Gap gap_above(const Plane& plane, const Capsule& capsule) {
    const auto& [from, to] = capsule.axis;
    return gap_above(plane, glm::dot(to - from, plane.normal) > 0 ? from : to, capsule.radius);
}

} // namespace

CollisionModel::CollisionModel(const Skeleton& skeleton, const Mechanism& mechanism, const CollisionLimit& limit)
    : frames(mechanism.bodies.size()), mechanism_(mechanism), planes_(limit.planes) {
    add_links(limit);
    centres.resize(links.size());
    add_pairs(skeleton, limit);
    drop_pairs_that_always_touch();
    drop_pairs_that_never_touch();
}

void CollisionModel::place(std::span<const double> values) {
    mechanism_.place(values, frames);
    for (std::size_t link = 0; link < links.size(); ++link) {
        centres[link] = frames[links[link].body] * middle_of(links[link].whole.bounds);
    }
}

double CollisionModel::rough_distance(const CollisionPair& pair) const {
    if (pair.with_plane) {
        return gap_above(planes_[pair.other], centres[pair.link], links[pair.link].reach).distance;
    }
    return glm::distance(centres[pair.link], centres[pair.other]) - links[pair.link].reach - links[pair.other].reach;
}

Gap CollisionModel::capsule_gap(const CollisionPair& pair) const {
    const auto placed = [&](int link) { return frames[links[link].body] * links[link].whole.bounds; };
    return pair.with_plane ? gap_above(planes_[pair.other], placed(pair.link))
                           : gap_between(placed(pair.link), placed(pair.other));
}

Plane CollisionModel::plane_in_body(const CollisionPair& pair) const {
    const Rigid& frame = frames[links[pair.link].body];
    const Plane& plane = planes_[pair.other];
    return {glm::conjugate(frame.orientation) * plane.normal, plane.height - glm::dot(frame.position, plane.normal)};
}

void CollisionModel::for_each_gap(CollisionPair& pair, double within, double tolerance, const auto& visit) const {
    constexpr double detail_within_m = 0.012; // Farther apart, a link's hollows hardly matter.
    constexpr double as_near_m = 0.004;
    const CollisionLink& a = links[pair.link];
    const CollisionLink& b = links[pair.other];
    const Rigid a_from_b = inverse(frames[a.body]) * frames[b.body];
    const Gap whole = gap_between(a.whole, b.whole, a_from_b, pair.last_normal, within, tolerance);
    pair.last_normal = whole.normal;
    if (whole.distance >= std::min(within, pair.clearance + detail_within_m) || pair.pieces.empty()) {
        visit(whole);
        return;
    }
    // Pieces that are well behind the nearest need no exact distance, so the one that was nearest last goes first.
    double enough = within;
    const glm::dmat3 b_from_a = glm::mat3_cast(glm::conjugate(a_from_b.orientation));
    for (PiecePair& pieces : pair.pieces) {
        const Hull& of_a = finest(a)[pieces.piece];
        const Hull& of_b = finest(b)[pieces.other];
        // The pieces' capsules are often apart along the axis that last separated the pieces.
        const Vec3 in_b = b_from_a * pieces.last_normal;
        const Segment& near = of_a.bounds.axis;
        const Segment& far = of_b.bounds.axis;
        Gap gap{std::min(glm::dot(near.from, pieces.last_normal), glm::dot(near.to, pieces.last_normal)) -
                std::max(glm::dot(far.from, in_b), glm::dot(far.to, in_b)) -
                glm::dot(a_from_b.position, pieces.last_normal) - of_a.bounds.radius - of_b.bounds.radius};
        if (gap.distance < enough) {
            if (const Gap rough = gap_between(of_a.bounds, a_from_b * of_b.bounds); rough.distance >= enough) {
                pieces.last_normal = rough.normal;
                continue;
            }
            gap = gap_between(of_a, of_b, a_from_b, pieces.last_normal, enough, tolerance);
            pieces.last_normal = gap.normal;
        }
        if (gap.distance < enough) {
            visit(gap);
        }
        if (gap.distance + as_near_m < enough) {
            enough = gap.distance + as_near_m;
            std::swap(pieces, pair.pieces.front());
        }
    }
}

double CollisionModel::distance(CollisionPair& pair, double enough) const {
    double bound = rough_distance(pair);
    if (bound < enough) {
        bound = std::max(bound, capsule_gap(pair).distance);
    }
    if (bound >= enough) {
        return bound;
    }
    double least = enough;
    if (pair.with_plane) {
        const Plane plane = plane_in_body(pair);
        for (const Hull& piece : finest(links[pair.link])) {
            if (gap_above(plane, piece.bounds).distance < least) {
                least = std::min(least, gap_above(plane, piece.points.support(-plane.normal), piece.radius).distance);
            }
        }
    } else {
        for_each_gap(pair, enough, pair.clearance / 20, [&](const Gap& gap) { least = std::min(least, gap.distance); });
    }
    return std::max(bound, least);
}

void CollisionModel::find_gaps(CollisionPair& pair, double within, std::vector<Gap>& gaps) const {
    const CollisionLink& link = links[pair.link];
    const Rigid& frame = frames[link.body];
    const auto add = [&](const Gap& in_body) {
        const Gap gap{in_body.distance, frame.orientation * in_body.normal, frame * in_body.point};
        if (gap.distance < within && gaps.size() < gaps.capacity() &&
            std::ranges::none_of(gaps, [&](const Gap& known) { return known.point == gap.point; })) {
            gaps.push_back(gap);
        }
    };
    if (!pair.with_plane) {
        constexpr double exact_m = 1e-5; // A looser distance would have a much looser normal.
        for_each_gap(pair, within, exact_m, add);
        return;
    }
    // The lowest point, and those that would be lowest if the link tipped a little.
    constexpr double tip_rad = 0.25;
    const Plane plane = plane_in_body(pair);
    const Vec3 u = tip_rad * any_perpendicular(plane.normal);
    const Vec3 v = glm::cross(plane.normal, u);
    const Gap lowest = gap_above(plane, link.whole.points.support(-plane.normal), link.whole.radius);
    if (lowest.distance < within) {
        add(lowest);
        for (const Vec3& tip : {u, v, -u, -v}) {
            add(gap_above(plane, link.whole.points.support(tip - plane.normal), link.whole.radius));
        }
    }
}

LinkContact CollisionModel::describe(const CollisionPair& pair, const Gap& gap) const {
    return {links[pair.link].joint, pair.with_plane ? no_joint : links[pair.other].joint, gap.point, gap.distance};
}

void CollisionModel::add_links(const CollisionLimit& limit) {
    std::map<int, std::vector<Hull>> by_joint;
    for (const ConvexShape& shape : limit.shapes) {
        std::vector<Vec3> points = shape.points;
        for (Vec3& point : points) {
            point = mechanism_.mounts[shape.joint].pose * point;
        }
        by_joint[shape.joint].push_back(make_hull(points, shape.radius));
    }
    for (auto& [joint, pieces] : by_joint) {
        // One hull has one radius, so shapes whose radii differ by much are kept as links of their own.
        constexpr double same_radius_m = 0.002;
        constexpr double tolerance_m = 0.0005;
        std::ranges::stable_sort(pieces, std::greater(), &Hull::radius);
        for (auto first = pieces.begin(); first != pieces.end();) {
            const auto last = std::find_if(first, pieces.end(),
                                           [&](const Hull& one) { return one.radius < first->radius - same_radius_m; });
            CollisionLink& link = links.emplace_back(CollisionLink{joint, mechanism_.mounts[joint].body, *first});
            if (last - first > 1) {
                link.pieces.assign(first, last);
                std::vector<Vec3> points;
                for (const Hull& piece : link.pieces) {
                    points.insert(points.end(), piece.points.all().begin(), piece.points.all().end());
                }
                link.whole = make_hull(hull_corners(points, tolerance_m), first->radius + tolerance_m);
            }
            link.reach = reach_of(link.whole.bounds);
            first = last;
        }
    }
}

} // namespace marionette::ik
