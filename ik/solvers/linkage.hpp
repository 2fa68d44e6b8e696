#pragma once

#include <marionette/skeleton.hpp>
#include <marionette/solver.hpp>

#include <vector>

namespace marionette::ik {

inline constexpr int no_link = -1;

/// An angle error of one radian counts as much as a position error of this share of the chain's length.
inline constexpr double orientation_lever = 0.2;

/// Solvers stop a little inside the tolerances, which must still hold when the stored pose is measured.
inline constexpr double tolerance_margin = 0.98;

inline constexpr double default_tolerance = 1e-5; ///< Of the chain's length, and in radians.

enum class Motion { hinge, slider, ball };

/// One freedom of a joint. A ball with Euler ranges is up to three hinges, so its limits are plain ranges.
struct MovingLink {
    Motion motion = Motion::hinge;
    int parent = no_link;
    int joint = no_joint; ///< A joint's links are neighbours.
    int slot = 0;         ///< Which of the joint's values it is.
    Rigid offset;         ///< In the parent link's frame, before its own motion.
    Vec3 axis{1, 0, 0};   ///< Of unit length, but for a slider: that moves by `axis` for each unit of its value.
    Range range;
    const Cone* cone = nullptr;
    int first_effector = 0; ///< The effectors that it moves are neighbours too.
    int effector_count = 0;
    double span = 0;         ///< The length of the bones from here to the farthest of them.
    Mimic tie;               ///< Its value from that of a joint that is mimicked, if it is that joint or a mimic of it.
    int leader = no_link;    ///< The first link with the same source.
    int next_tied = no_link; ///< The next.
};

struct LinkState {
    double value = 0;      ///< Of a hinge or slider.
    Quat turn{1, 0, 0, 0}; ///< Of a hinge or ball.
};
using LinkStates = std::vector<LinkState>;

struct Effector {
    int link = no_link;
    Rigid offset; ///< In the link's frame.
    Rigid target;
    double position_weight = 0;    ///< Of the squared distance; zero if the goal has no position.
    double orientation_weight = 0; ///< Of the squared chord between the orientations; likewise.
    Vec3 pole{0};
    double shortfall = 0; ///< A distance that the bones' lengths alone keep it from its target.
    Rigid placed;         ///< Where it is now.
};

/// Along the rotation's axis, and as long as the chord of its angle.
[[nodiscard]] inline Vec3 chord_of(const Quat& rotation) {
    return Vec3{rotation.x, rotation.y, rotation.z} * (rotation.w < 0 ? -2.0 : 2.0);
}

/// What a solver spent.
struct Effort {
    int iterations = 0;
    bool cut_short = false;
};

/// A problem as the solvers see it: only the freedoms that move an effector, with all that is fixed folded into their
/// offsets. Lengths are in `unit`s, so that no threshold depends on the skeleton's own. Private to the solvers.
struct Linkage {
    explicit Linkage(const Skeleton& source);

    /// Room for any problem on the skeleton, so that assigning to it never allocates.
    [[nodiscard]] LinkStates spare_states() const;
    [[nodiscard]] int size() const { return static_cast<int>(links.size()); }
    [[nodiscard]] std::span<Effector> moved_by(const MovingLink& link) {
        return std::span(effectors).subspan(link.first_effector, link.effector_count);
    }

    // These keep to the limits and ties, and leave `frames` stale.
    void set_value(int link, double value);
    void set_turn(int link, const Quat& turn);
    /// Turns the joint whose first link this is as nearly by `turn`, in the linkage's space, as it can.
    void turn_joint(int link, const Quat& turn);

    /// Brings one link's frame up to date from its parent's.
    void place(int link);
    /// Brings the effectors up to date from the frames.
    void place_effectors();
    void place_all();
    void restore(const LinkStates& saved);

    [[nodiscard]] Vec3 axis_of(int link) const { return frames[link].orientation * links[link].axis; }
    /// One past the last link of the same joint.
    [[nodiscard]] int joint_end(int link) const;
    /// Whether the joint whose first link this is turns about one axis only.
    [[nodiscard]] bool is_lone_hinge(int link) const {
        return links[link].motion == Motion::hinge && joint_end(link) == link + 1;
    }
    [[nodiscard]] bool has_slider() const;
    /// Whether another link moves with it.
    [[nodiscard]] bool is_tied(int link) const {
        return links[link].leader != no_link && links[links[link].leader].next_tied != no_link;
    }
    [[nodiscard]] bool has_ties() const;
    /// 1 or -1: the way in which a hinge has more room.
    [[nodiscard]] double roomier_way(int link) const;

    /// The root of the weighted sum of squared errors, which the solvers bring down.
    [[nodiscard]] double error() const;
    [[nodiscard]] bool reached(const Effector& effector) const;
    [[nodiscard]] bool reached() const;
    [[nodiscard]] bool out_of_reach() const;
    /// Whether the bones' lengths prove that no pose comes closer.
    [[nodiscard]] bool closest_possible() const;

    /// Writes the joints that moved, and leaves the others as they are, bit for bit. Mimics are left stale.
    void store(std::span<Transform> pose) const;

    const Skeleton& skeleton;
    std::vector<MovingLink> links; ///< Parents first.
    std::vector<Effector> effectors;
    LinkStates states;
    LinkStates start;
    LinkStates preferred;      ///< Empty for none.
    std::vector<Rigid> frames; ///< After each link's own motion.
    double unit = 1;           ///< The longest chain's length, in the skeleton's unit.
    double position_tolerance = 0;
    double angle_tolerance = 0;
    int depth = 0; ///< The most joints that move one effector.
};

} // namespace marionette::ik
