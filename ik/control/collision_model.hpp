#pragma once

#include "ik/control/convex.hpp"
#include "ik/control/mechanism.hpp"

namespace marionette::ik {

/// One joint's shapes, in its body's frame, at three levels of detail: a capsule, one hull, and the pieces.
struct CollisionLink {
    int joint = no_joint;
    int body = 0;
    Hull whole;
    std::vector<Hull> pieces; ///< Empty if `whole` is all that there is.
    double reach = 0;         ///< From the middle of its capsule to the farthest point of it.
};

[[nodiscard]] inline std::span<const Hull> finest(const CollisionLink& link) {
    return link.pieces.empty() ? std::span(&link.whole, 1) : std::span(link.pieces);
}

struct PiecePair {
    std::size_t piece = 0;
    std::size_t other = 0;
    Vec3 last_normal{0, 0, 1};
};

/// Two links, or a link and a plane, that must be kept apart.
struct CollisionPair {
    int link = 0;
    int other = 0; ///< A link or a plane.
    bool with_plane = false;
    int top = 0; ///< The body that carries both. Joints above it cannot bring them together.
    double clearance = 0;
    Vec3 last_normal{0, 0, 1};     ///< In the link's body's frame. It is usually still a good separating axis.
    std::vector<PiecePair> pieces; ///< Empty unless one of two links has pieces.
};

/// The links, the pairs, and the distances between them at one pose of the mechanism.
class CollisionModel {
public:
    /// `mechanism` must outlive it.
    CollisionModel(const Skeleton& skeleton, const Mechanism& mechanism, const CollisionLimit& limit);

    /// Sets the pose for all that follows.
    void place(std::span<const double> values);

    /// A lower bound from bounding spheres, which rules out most pairs for a few nanoseconds each.
    [[nodiscard]] double rough_distance(const CollisionPair& pair) const;
    /// Between the capsules.
    [[nodiscard]] Gap capsule_gap(const CollisionPair& pair) const;
    /// A lower bound, which is only refined while it is under `enough`.
    [[nodiscard]] double distance(CollisionPair& pair, double enough) const;
    /// Appends the places where the pair is closer than `within`, while `gaps` has capacity. A flat face near a plane
    /// gives several, as it would rock on only one.
    void find_gaps(CollisionPair& pair, double within, std::vector<Gap>& gaps) const;

    [[nodiscard]] int body_of_other(const CollisionPair& pair) const {
        return pair.with_plane ? 0 : links[pair.other].body;
    }
    [[nodiscard]] LinkContact describe(const CollisionPair& pair, const Gap& gap) const;

    std::vector<CollisionLink> links;
    std::vector<CollisionPair> pairs;
    std::vector<Rigid> frames; ///< By body.
    std::vector<Vec3> centres; ///< Of each link's capsule.

private:
    void add_links(const CollisionLimit& limit);
    void add_pairs(const Skeleton& skeleton, const CollisionLimit& limit);
    void drop_pairs_that_always_touch();
    void drop_pairs_that_never_touch();
    [[nodiscard]] int joints_between(const CollisionPair& pair) const;
    /// Calls `visit` with each gap under `within`, in the link's body's frame.
    void for_each_gap(CollisionPair& pair, double within, double tolerance, const auto& visit) const;
    [[nodiscard]] Plane plane_in_body(const CollisionPair& pair) const;

    const Mechanism& mechanism_;
    std::vector<Plane> planes_;
};

} // namespace marionette::ik
