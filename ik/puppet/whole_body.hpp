#pragma once

#include "ik/puppet/articulation.hpp"
#include "ik/puppet/bounded_least_squares.hpp"

namespace marionette::ik {

/// A point that moves with a joint. Like every point and frame on a joint here, it is in metres, along the axes of the
/// joint's `frame`, whatever the joint's scale.
struct BodyPoint {
    int joint = no_joint;
    Vec3 point{0};

    bool operator==(const BodyPoint&) const = default;
};

/// What a hand asks of the body.
struct Pull {
    BodyPoint on;
    Vec3 position{0};                ///< Where that point should be.
    std::optional<Quat> orientation; ///< Of the joint's frame.

    bool operator==(const Pull&) const = default;
};

/// In a space with +Y up, in metres.
struct WholeBodySetup {
    Skeleton skeleton;
    Pose pose;                     ///< To start from. It is clamped to the limits.
    Transform base;                ///< Where the skeleton's own space starts. Its scale is uniform.
    double size = 1;               ///< The figure's height or length. Forces and tolerances are relative to it.
    std::vector<double> stiffness; ///< For each joint, above zero: about 0.2 for a limb's, and 10 for a spine's.
    std::vector<int> locked;
    int hub = no_joint;    ///< The base turns about this joint, such as the hips, or else about its own origin.
    std::vector<int> pins; ///< They are held where `pose` has them, even if clamping would move them.
    /// A pin on one of these joints holds only this point, and lets it turn, as the tip of an insect's leg does.
    std::vector<BodyPoint> tips;
    std::vector<std::vector<Vec3>> hulls; ///< For each joint, the points that stay above the floor. Or empty.
    std::optional<double> floor;          ///< It is lowered to any point that starts below it.
    /// The mean of these stands for the centre of mass. While anything is pinned, that resists moving sideways, as a
    /// person keeps their weight over their feet.
    std::vector<BodyPoint> balance;
};

/// Whole-body inverse kinematics for posing by hand. In order of priority:
///
/// 1. Joint limits, pins and the floor are constraints. Every pose that it takes meets them.
/// 2. Pulls are stiff springs that yield beyond a certain force, so that a far one does not wrench the body.
/// 3. Each joint is a weak spring toward a reference pose, so that the body is back there when the pulls are.
///
/// It minimises the springs' energy by Levenberg-Marquardt steps, each projected back onto the constraints, and keeps
/// a step only if the energy falls. It is deterministic, and allocates only in its constructor.
class WholeBody {
public:
    static constexpr std::size_t most_pins = 16;
    static constexpr std::size_t most_pulls = 2;

    explicit WholeBody(WholeBodySetup setup);

    /// One frame's work: a few steps toward the pulls, from the last pose. Gives how many it tried, which is none once
    /// it has settled for these pulls, or if there are none.
    int solve(std::span<const Pull> pulls);

    /// Makes the pose as it is the reference pose, so that it stays when a pull ends.
    void keep_pose();
    /// Holds a joint's frame where it is, or the base for `no_joint`, and keeps the pose. False if there are too many.
    bool pin(int joint);
    void unpin(int joint);
    [[nodiscard]] bool is_pinned(int joint) const;
    /// The one point that a pin on this joint holds, if it does not hold the whole frame.
    [[nodiscard]] std::optional<Vec3> tip(int joint) const;
    /// Back to the first pose and pins.
    void reset();

    [[nodiscard]] Rigid frame(int joint) const { return now_.frames[joint].rigid(); }
    [[nodiscard]] const Transform& base() const { return now_.base; }
    /// Each joint's transform in its parent's frame; a root's is in the base's.
    [[nodiscard]] const Pose& pose() const { return now_.pose; }

private:
    struct Pin {
        int joint = no_joint;
        Rigid frame;
        std::optional<Vec3> tip;
    };

    struct Contact {
        int joint = no_joint;
        Vec3 place{0};
    };

    /// Three rows of the last step that act on a point, and the force that they exerted.
    struct Load {
        BodyPoint on;
        int row = 0;
        Vec3 force{0};
    };

    [[nodiscard]] bool try_step();
    /// Newton's method on the constraints alone. False if they are still not met.
    [[nodiscard]] bool project(Configuration& moved, int most_iterations);
    [[nodiscard]] double energy(const Configuration& at);
    void note_overshoot();
    void set_springs();
    void add_geometric_stiffness();
    /// With `keep_loads`, notes the pins' rows in `loads_`.
    void add_constraint_rows(const Configuration& at, bool keep_loads);
    void add_pull_rows();
    /// Adds to a row from `first_row` on for each axis that has a weight: how a point on the joint moves along it.
    void fill_point_rows(const Configuration& at, int joint, const Vec3& place, int first_row, const Vec3& weights);
    void add_turn_rows(const Configuration& at, int joint, const Vec3& error, double compliance);
    /// Fills `contacts_` with the lowest points that are near the floor, and gives how deep the lowest is under it.
    double find_contacts(const Configuration& at);
    void add_contact(const Contact& contact);
    [[nodiscard]] double pin_error(const Configuration& at) const;
    /// Shortens the solved step to `longest`, and applies it. Gives its length before that, in radians or sizes.
    double take_step(Configuration& moved, double longest);
    [[nodiscard]] Vec3 pivot_of(const Configuration& at) const;
    [[nodiscard]] bool is_balancing() const;
    /// From the centre of mass to where it is in the reference pose: level, and in sizes of the figure.
    [[nodiscard]] Vec3 balance_error(const Configuration& at) const;
    [[nodiscard]] double turning_strength(const Pull& pull) const;
    /// How far the pulls have moved since the last frame, in sizes of the figure.
    [[nodiscard]] double movement_to(std::span<const Pull> pulls) const;
    void wake();

    WholeBodySetup setup_;
    Articulation body_;
    BoundedLeastSquares system_;
    Configuration first_;
    Configuration reference_;
    Configuration now_;
    Configuration trial_;
    std::vector<Pin> first_pins_;
    std::vector<Pin> pins_;
    bool base_is_pinned_ = false;
    std::vector<Pull> pulls_;
    std::vector<Contact> contacts_;
    std::vector<Load> loads_;
    std::vector<double> stiffness_; ///< For each degree of freedom.
    std::vector<double> units_;     ///< For each: how many radians, or sizes of the figure, one of its own units is.
    std::vector<double> hull_radii_;
    std::vector<Range> room_;
    std::vector<double> offsets_;
    std::vector<double> last_step_;
    Vec3 pivot_{0}; ///< The base turns about this.
    double energy_ = 0;
    double damping_ = 0;
    double step_limit_ = 0; ///< The trust region.
    double pace_ = 0;       ///< How long a step the hands' recent movement calls for.
    double settled_step_ = 0;
    bool overshot_ = false;
    bool is_settled_ = true;
};

} // namespace marionette::ik
