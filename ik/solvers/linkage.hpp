#pragma once

#include <marionette/skeleton.hpp>
#include <marionette/solver.hpp>

#include <vector>

namespace marionette::ik {

inline constexpr int no_link = -1;

/// One radian of orientation error weighs as much as a position error of this fraction of the chain's length.
inline constexpr double orientation_scale = 0.2;

/// Solvers aim slightly inside the tolerances, so that these still hold after the pose is stored and rounded.
inline constexpr double tolerance_margin = 0.98;

inline constexpr double default_tolerance = 1e-5; ///< In chain lengths for positions, and radians for angles.

enum class Motion { hinge, slider, ball };

/// One motion of a joint. A ball with Euler limits becomes up to three hinges, so that each limit is a plain range.
struct MovingLink {
    Motion motion = Motion::hinge;
    int parent = no_link;
    int joint = no_joint; ///< A joint's links are contiguous.
    int slot = 0;         ///< Which of the joint's values it is.
    Rigid offset;         ///< In the parent link's frame, before its own motion.
    Vec3 axis{1, 0, 0};   ///< Unit length, except for a slider, where it is the motion per unit of value.
    Range range;
    const Cone* cone = nullptr;
    int first_effector = 0; ///< The end effectors that it moves are contiguous too.
    int effector_count = 0;
    double span = 0;            ///< The chain length from here to its farthest end effector.
    Mimic mimic_map;            ///< For a mimic or a mimicked joint: this link's value from the source's.
    int leader = no_link;       ///< The first link with the same mimic source.
    int next_coupled = no_link; ///< The next link with that source.
};

struct LinkState {
    double value = 0;          ///< Of a hinge or slider.
    Quat rotation{1, 0, 0, 0}; ///< Of a hinge or ball.
};
using LinkStates = std::vector<LinkState>;

struct Effector {
    int link = no_link;
    Rigid offset; ///< In the link's frame.
    Rigid target;
    double position_weight = 0;    ///< Of the squared distance; zero if the goal has no position.
    double orientation_weight = 0; ///< Of the squared chord; zero if the goal has no orientation.
    Vec3 pole{0};
    double min_distance = 0; ///< A lower bound on the position error, from the bone lengths alone.
    Rigid current;           ///< From forward kinematics.
};

/// The rotation's axis, scaled by the chord of its angle, 2 sin(angle / 2).
[[nodiscard]] inline Vec3 chord_of(const Quat& rotation) {
    return Vec3{rotation.x, rotation.y, rotation.z} * (rotation.w < 0 ? -2.0 : 2.0);
}

/// The iterations that a solve may take.
struct Budget {
    int total = 0;
    int for_restarts = 0; ///< Of the total. A search that has spent these settles for the closest pose so far.

    [[nodiscard]] Budget after(int spent) const { return {total - spent, for_restarts}; }
};

[[nodiscard]] Budget budget_of(const Problem& problem);

struct SolveStats {
    int iterations = 0;
    bool out_of_budget = false;
};

/// A problem in the solvers' own form: only the degrees of freedom that move an end effector, with all fixed transforms
/// folded into their offsets. Lengths are divided by `unit`, so that no threshold depends on the skeleton's scale.
struct Linkage {
    explicit Linkage(const Skeleton& source);

    /// A buffer large enough for any problem on the skeleton, so that assigning to it never allocates.
    [[nodiscard]] LinkStates make_states() const;
    [[nodiscard]] int size() const { return static_cast<int>(links.size()); }
    [[nodiscard]] std::span<Effector> moved_by(const MovingLink& link) {
        return std::span(effectors).subspan(link.first_effector, link.effector_count);
    }

    // These enforce joint limits and mimics, and leave `frames` stale.
    void set_value(int link, double value);
    void set_rotation(int link, const Quat& rotation);
    /// Rotates the joint that starts at `link` by `rotation`, given in world space, as nearly as its limits allow.
    void rotate_joint(int link, const Quat& rotation);

    // Forward kinematics: one link's frame from its parent's, the end effectors from the frames, or both for all.
    void update_frame(int link);
    void update_effectors();
    void update_all();
    void restore(const LinkStates& saved);

    [[nodiscard]] Vec3 axis_of(int link) const { return frames[link].orientation * links[link].axis; }
    /// One past the last link of the same joint.
    [[nodiscard]] int joint_end(int link) const;
    /// Whether the joint that starts at `link` rotates about one axis only.
    [[nodiscard]] bool is_single_hinge(int link) const {
        return links[link].motion == Motion::hinge && joint_end(link) == link + 1;
    }
    [[nodiscard]] bool has_slider() const;
    /// Whether a mimic makes another link move with it.
    [[nodiscard]] bool is_coupled(int link) const {
        return links[link].leader != no_link && links[links[link].leader].next_coupled != no_link;
    }
    [[nodiscard]] bool has_coupled_links() const;
    /// 1 or -1: the direction of the hinge's farther limit.
    [[nodiscard]] double open_direction(int link) const;

    /// What the solvers minimise: the square root of the weighted sum of squared errors.
    [[nodiscard]] double error() const;
    /// One end effector's term in that sum.
    [[nodiscard]] static double squared_error(const Effector& effector);
    [[nodiscard]] bool reached(const Effector& effector) const;
    [[nodiscard]] bool reached() const;
    [[nodiscard]] bool out_of_reach() const;
    /// Whether the error is at its lower bound, so that no pose can come closer.
    [[nodiscard]] bool is_at_lower_bound() const;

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
    int depth = 0; ///< The number of moving joints in the longest chain.
};

} // namespace marionette::ik
