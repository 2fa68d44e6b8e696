// Chooses the pairs that a CollisionModel checks.
#include "ik/control/collision_model.hpp"

#include "ik/quantile.hpp"

#include <cmath>
#include <random>
#include <set>

namespace marionette::ik {
namespace {

constexpr double touching_m = 0.0005;

/// For each joint, the nearest one above it that has shapes.
std::vector<int> solid_parents(const Skeleton& skeleton, std::span<const CollisionLink> links) {
    std::vector<bool> is_solid(skeleton.size());
    for (const CollisionLink& link : links) {
        is_solid[link.joint] = true;
    }
    std::vector<int> parents(skeleton.size());
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        const int parent = skeleton[joint].parent;
        parents[joint] = parent == no_joint || is_solid[parent] ? parent : parents[parent];
    }
    return parents;
}

std::vector<PiecePair> piece_pairs(const CollisionLink& a, const CollisionLink& b) {
    std::vector<PiecePair> pairs;
    for (std::size_t piece = 0; piece < finest(a).size() && a.pieces.size() + b.pieces.size() > 0; ++piece) {
        for (std::size_t other = 0; other < finest(b).size(); ++other) {
            pairs.push_back({piece, other});
        }
    }
    return pairs;
}

/// A hull round all the places that a piece can be in as one joint moves. With `from_child`, the piece is on `body` and
/// the result in its parent's frame; without, the other way round. Nothing for a slider with no ends.
std::optional<Hull> swept(const Hull& piece, const Mechanism& mechanism, int body, bool from_child) {
    constexpr double step_rad = 0.12;
    const MovingBody& moving = mechanism.bodies[body];
    const Range& range = mechanism.actuators[moving.actuator].range;
    const double travel = range.width() * moving.coupling.multiplier;
    if (moving.slides && !std::isfinite(travel)) {
        return std::nullopt;
    }
    const bool is_whole_turn = !moving.slides && !(std::abs(travel) < full_turn);
    const double first = is_whole_turn ? 0 : moving.coupling.follow(range.min);
    const double span = is_whole_turn ? full_turn : travel;
    const int steps = moving.slides ? 1 : static_cast<int>(std::abs(span) / step_rad) + 1;
    Hull hull;
    double lever = 0;
    for (int step = 0; step <= steps; ++step) {
        const Rigid parent_from_child = moving.frame_at(first + span * step / steps);
        const Rigid moved = from_child ? parent_from_child : inverse(parent_from_child);
        for (const Vec3& point : piece.points.all()) {
            hull.points.add(moved * point);
            lever = std::max(lever, glm::length(from_child ? point : moved * point));
        }
    }
    hull.radius = piece.radius + lever * (1 - std::cos(step_rad / 2)); // An arc bulges out beyond its chord.
    return hull;
}

} // namespace

void CollisionModel::add_pairs(const Skeleton& skeleton, const CollisionLimit& limit) {
    const std::set<std::pair<int, int>> skipped(limit.skipped.begin(), limit.skipped.end());
    const std::vector<int> parents = solid_parents(skeleton, links);
    for (int index = 0; index < std::ssize(links); ++index) {
        const CollisionLink& link = links[index];
        for (int plane = 0; plane < std::ssize(planes_) && link.body != 0; ++plane) {
            pairs.push_back({index, plane, true, 0, limit.clearance});
        }
        for (int before = 0; before < index; ++before) {
            const CollisionLink& other = links[before];
            if (link.body != other.body && parents[link.joint] != other.joint &&
                !skipped.contains({link.joint, other.joint}) && !skipped.contains({other.joint, link.joint})) {
                pairs.push_back({index,
                                 before,
                                 false,
                                 mechanism_.common_ancestor(link.body, other.body),
                                 limit.clearance,
                                 {0, 0, 1},
                                 piece_pairs(link, other)});
            }
        }
    }
}

/// With at most two joints between two links, each sweeps a volume about the body in the middle, whatever the other
/// does. Pieces whose volumes are apart never meet. Such pairs are always close, so they would cost the most to check.
void CollisionModel::drop_pairs_that_never_touch() {
    const std::vector<MovingBody>& bodies = mechanism_.bodies;
    std::vector<CollisionPair> kept;
    for (CollisionPair& pair : pairs) {
        if (pair.with_plane || joints_between(pair) > 2) {
            kept.push_back(pair);
            continue;
        }
        const int deeper = std::max(links[pair.link].body, links[pair.other].body,
                                    [&](int a, int b) { return bodies[a].depth < bodies[b].depth; });
        const int middle = bodies[deeper].parent;
        const auto volumes = [&](const CollisionLink& link) {
            std::vector<std::optional<Hull>> all;
            for (const Hull& piece : finest(link)) {
                const bool is_child = link.body != 0 && bodies[link.body].parent == middle;
                all.push_back(link.body == middle ? piece
                                                  : swept(piece, mechanism_, is_child ? link.body : middle, is_child));
            }
            return all;
        };
        const auto are_apart = [of_link = volumes(links[pair.link]),
                                of_other = volumes(links[pair.other])](const PiecePair& pieces) {
            const std::optional<Hull>& a = of_link[pieces.piece];
            const std::optional<Hull>& b = of_other[pieces.other];
            return a && b && gap_between(*a, *b, {}, {0, 0, 1}, touching_m, touching_m / 10).distance >= touching_m;
        };
        const bool has_pieces = !pair.pieces.empty();
        std::erase_if(pair.pieces, std::cref(are_apart));
        if (has_pieces ? !pair.pieces.empty() : !are_apart({})) {
            kept.push_back(pair);
        }
    }
    pairs = std::move(kept);
}

int CollisionModel::joints_between(const CollisionPair& pair) const {
    const std::vector<MovingBody>& bodies = mechanism_.bodies;
    return bodies[links[pair.link].body].depth + bodies[body_of_other(pair)].depth - 2 * bodies[pair.top].depth;
}

/// Samples poses, as MoveIt's setup assistant does. A pair that is always close gets a smaller clearance, or it would
/// lock the joints between them.
void CollisionModel::drop_pairs_that_always_touch() {
    constexpr int sample_count = 64;
    std::vector<std::vector<double>> distances(pairs.size());
    std::vector<double> values(mechanism_.size());
    std::minstd_rand random;
    for (int sample = 0; sample < sample_count; ++sample) {
        for (int index = 0; index < mechanism_.size(); ++index) {
            const double fraction = random_fraction(random);
            values[index] = sample == 0 ? mechanism_.actuators[index].posture : mechanism_.sample(index, fraction);
        }
        place(values);
        for (std::size_t index = 0; index < pairs.size(); ++index) {
            distances[index].push_back(distance(pairs[index], 2 * pairs[index].clearance));
        }
    }

    std::vector<CollisionPair> kept;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        CollisionPair pair = pairs[index];
        std::vector<double>& apart = distances[index];
        const bool touches_in_posture = apart.front() < touching_m;
        std::erase_if(apart, [](double one) { return one < touching_m; });
        // Shapes often overlap round a shoulder or a wrist by design, and part only in extreme poses.
        constexpr int joints_of_a_wrist = 3;
        const bool overlap_by_design = !pair.with_plane && touches_in_posture && apart.size() < sample_count / 2 &&
                                       joints_between(pair) <= joints_of_a_wrist;
        if (!overlap_by_design && !apart.empty()) {
            pair.clearance = std::min(pair.clearance, quantile(apart, 0.5) / 2);
            kept.push_back(pair);
        }
    }
    pairs = std::move(kept);
}

} // namespace marionette::ik
