// A torso and two arms from a headset and two controllers. Metres and seconds, with the floor at y = 0.
#pragma once

#include <marionette/solver.hpp>

namespace marionette {

/// The wrist's position in the grip's frame, for an average hand and controller. Negate x for the left.
inline constexpr Vec3 wrist_in_right_grip{0.03, 0.08, 0};

/// One person's measurements, in metres. The defaults suit an eye height of 1.6 m.
struct Proportions {
    double eye_height = 1.6;      ///< Standing.
    double shoulder_width = 0.36; ///< Between the shoulder joints.
    double upper_arm = 0.30;
    double forearm = 0.25;
    Vec3 wrist_in_grip = wrist_in_right_grip; ///< Of the right hand; negate x for the left.
    /// How the right hand is turned in its grip; mirror it for the left. With the identity, the fingers lie along -Y.
    /// On real controllers they are 20 to 55 degrees from there, toward -Z: see `hand_from_palm`.
    Quat hand_in_grip{1, 0, 0, 0};

    [[nodiscard]] double arm() const { return upper_arm + forearm; }
};

/// A person's known measurements. Missing ones are estimated from eye height.
struct Profile {
    std::optional<double> eye_height;
    std::optional<double> shoulder_width;
    std::optional<double> upper_arm;
    std::optional<double> forearm;
    std::optional<Vec3> wrist_in_grip;
    bool seated = false;              ///< If true, the head's first tracked height counts as upright.
    std::optional<Quat> hand_in_grip; ///< If `wrist_in_grip` is missing, the default one turns with this.
};

/// The right wrist and the hand's orientation, from OpenXR's palm pose (`palm_ext` or `grip_surface`). For the right
/// palm in its grip's frame, they are a profile's `wrist_in_grip` and `hand_in_grip`.
[[nodiscard]] Rigid hand_from_palm(const Rigid& palm);

/// Fills in what the profile lacks. `seen_eye_height` is used if it has no eye height, unless that is implausible for a
/// standing adult (as when seated, or with no floor), which gives the defaults.
[[nodiscard]] Proportions proportions_for(const Profile& profile, double seen_eye_height);

/// Measures someone in a T-pose who looks ahead. Empty for any other pose. The left grip comes first.
[[nodiscard]] std::optional<Profile> calibrate(const Rigid& head, const std::array<Rigid, 2>& grips);

/// The same, starting from the right wrist and hand in their grip, as `hand_from_palm` gives them. If both hands agree,
/// they are also turned about the grip until the fingers lie along the arm, so the wrists must be held straight.
[[nodiscard]] std::optional<Profile> calibrate(const Rigid& head, const std::array<Rigid, 2>& grips, const Rigid& hand);

/// Frames at the shoulder, the elbow and the wrist. Each bone lies along its frame's -Y, and the elbow bends about +X.
/// With identity rotations, the arm hangs straight down with the thumb forward.
struct ArmPose {
    Rigid upper_arm;
    Rigid forearm;        ///< Excludes the hand's roll.
    Rigid hand;           ///< Has the grip's orientation, turned by `hand_in_grip`.
    Rigid collarbone;     ///< At the breastbone. At rest it has the torso's orientation.
    double overreach = 0; ///< How far the wrist's target lies beyond the straight arm, in metres.
};

/// In the space of the head and the grips.
struct BodyPose {
    Rigid torso;                 ///< At the neck's pivot. The identity is upright and faces -Z.
    std::array<ArmPose, 2> arms; ///< Left, then right.
};

/// OpenXR grip poses, left first. A hand that is not tracked has none.
using Grips = std::array<std::optional<Rigid>, 2>;

/// Estimates one person's torso and arms, frame by frame.
class Body {
public:
    explicit Body(const Profile& profile = {});
    Body(Body&&) noexcept;
    Body& operator=(Body&&) noexcept;
    ~Body();

    /// `head` is between the eyes, facing -Z. `seconds` is the time since the last step; a negative or non-finite value
    /// counts as zero. A lost or non-finite hand holds its place briefly, then sinks to the side. `automatic` and
    /// `analytic` bend the arms in closed form; CCD, FABRIK and the Jacobian solver search from each arm's last pose.
    ///
    /// The first step fixes the proportions, so make it once the head is tracked, or give the profile an eye height.
    /// Later steps allocate nothing. A non-finite head keeps the last pose. The result is valid until the next step.
    const BodyPose& step(const Rigid& head, const Grips& grips, double seconds,
                         SolverKind solver = SolverKind::automatic);

    /// Clears the tracking history, as a recentre requires. Keeps the proportions.
    void reset();

    /// The defaults, until the first step.
    [[nodiscard]] const Proportions& proportions() const;

    /// An upright frame at the neck's pivot, with the head's heading filtered to ignore glances.
    [[nodiscard]] Rigid steady_neck() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace marionette
