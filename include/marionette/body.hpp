// A torso and two arms from a headset and two controllers. Metres and seconds, with the floor at y = 0.
#pragma once

#include <marionette/solver.hpp>

namespace marionette {

/// For an average hand on an average controller. Negate x for the left.
inline constexpr Vec3 wrist_in_right_grip{0.03, 0.08, 0};

/// One person's measures, in metres. The defaults are those of someone with their eyes at 1.6 m.
struct Proportions {
    double eye_height = 1.6;      ///< Standing.
    double shoulder_width = 0.36; ///< Between the two joints.
    double upper_arm = 0.30;
    double forearm = 0.25;
    Vec3 wrist_in_grip = wrist_in_right_grip; ///< Of the right hand; negate x for the left.

    [[nodiscard]] double arm() const { return upper_arm + forearm; }
};

/// What is known of someone. The rest is guessed from eye height.
struct Profile {
    std::optional<double> eye_height;
    std::optional<double> shoulder_width;
    std::optional<double> upper_arm;
    std::optional<double> forearm;
    std::optional<Vec3> wrist_in_grip;
    bool seated = false; ///< Wherever the head is first seen counts as upright.
};

/// `seen_eye_height` stands in for the profile's. One that no standing adult has, as when seated or with no floor,
/// gives the defaults.
[[nodiscard]] Proportions proportions_for(const Profile& profile, double seen_eye_height);

/// Measures someone who looks ahead with both arms stretched out to the sides. Nothing if they do not.
/// The left grip comes first.
[[nodiscard]] std::optional<Profile> calibrate(const Rigid& head, const std::array<Rigid, 2>& grips);

/// Frames at the shoulder, the elbow and the wrist. Each bone lies along its frame's -Y, and the elbow bends about +X.
/// With no turn in any, the arm hangs straight down with the thumb forward.
struct ArmPose {
    Rigid upper_arm;
    Rigid forearm;        ///< With none of the hand's roll.
    Rigid hand;           ///< Turned as the grip is.
    Rigid collarbone;     ///< At the breastbone. At rest it is turned as the torso is.
    double overreach = 0; ///< How far beyond the straight arm the wrist was asked to be, in metres.
};

/// In the space of the head and the grips.
struct BodyPose {
    Rigid torso;                 ///< At the neck's pivot. With no turn it is upright and faces -Z.
    std::array<ArmPose, 2> arms; ///< Left, then right.
};

/// OpenXR grip poses, left first. A hand that is not tracked has none.
using Grips = std::array<std::optional<Rigid>, 2>;

/// Follows one person from frame to frame.
class Body {
public:
    explicit Body(const Profile& profile = {});
    Body(Body&&) noexcept;
    Body& operator=(Body&&) noexcept;
    ~Body();

    /// `head` is between the eyes, facing -Z, and `seconds` since the last step may be zero. A hand that is lost holds
    /// its place for a moment and then sinks to the side; so does one that is not finite. The first step settles the
    /// proportions, and later ones allocate nothing. CCD bends each arm from its last pose; every other solver is the
    /// analytic one. The pose is good until the next step.
    ///
    /// A head that is not finite leaves the last pose. Make the first step only once the head is tracked, or give the
    /// profile an eye height. Seconds that are negative or not finite count as zero.
    const BodyPose& step(const Rigid& head, const Grips& grips, double seconds,
                         SolverKind solver = SolverKind::automatic);

    /// Forgets the past, as after a recentre, but not the proportions.
    void reset();

    /// The defaults, until the first step.
    [[nodiscard]] const Proportions& proportions() const;

    /// At the neck's pivot, upright, and turned the way that the head has been facing, glances aside.
    [[nodiscard]] Rigid steady_neck() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace marionette
