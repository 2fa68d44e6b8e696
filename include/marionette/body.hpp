// A whole person from a headset, two controllers and any trackers. Metres and seconds, with +Y up.
#pragma once

#include <marionette/solver.hpp>

namespace marionette {

/// The wrist's position in the grip's frame, for an average hand and controller. Negate x for the left.
inline constexpr Vec3 wrist_in_right_grip{0.03, 0.08, 0};

/// The part of the body that a tracker is strapped to. A knee's turns with the thigh, and an elbow's with the upper
/// arm.
enum class TrackerRole { waist, chest, left_foot, right_foot, left_knee, right_knee, left_elbow, right_elbow };

/// In the order of TrackerRole.
inline constexpr std::array<std::string_view, 8> tracker_names{"waist",     "chest",      "left_foot",  "right_foot",
                                                               "left_knee", "right_knee", "left_elbow", "right_elbow"};

/// An array that an enum indexes, as well as a number.
template <typename Key, typename Value, std::size_t Count>
struct EnumArray : std::array<Value, Count> {
    using std::array<Value, Count>::operator[];
    [[nodiscard]] Value& operator[](Key key) { return (*this)[static_cast<std::size_t>(key)]; }
    [[nodiscard]] const Value& operator[](Key key) const { return (*this)[static_cast<std::size_t>(key)]; }
};

/// A pose for each role that has one.
using Trackers = EnumArray<TrackerRole, std::optional<Rigid>, tracker_names.size()>;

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
    double thigh = 0.41;
    double shin = 0.41;
    double foot = 0.13;      ///< From the ankle to the toe joint.
    double hip_width = 0.18; ///< Between the hip joints.

    [[nodiscard]] double arm() const { return upper_arm + forearm; }
    [[nodiscard]] double leg() const { return thigh + shin; }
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
    std::optional<double> thigh;
    std::optional<double> shin;
    std::optional<double> foot;
    std::optional<double> hip_width;
    /// Each tracker's pose in the frame of its part, or else the identity. That frame has no turn in a T-pose that
    /// faces -Z. Its origin is between the hip joints, between the shoulder joints, or at the ankle, the knee or the
    /// elbow.
    Trackers mounts{};
    /// For a program to remember which device had each role, as by a serial number. Body does not read them.
    EnumArray<TrackerRole, std::string, tracker_names.size()> tracker_devices{};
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

/// What a T-pose tells of the trackers that are worn.
struct TrackerCalibration {
    Profile profile; ///< With the legs' lengths, and a mount for each role that was found.
    std::vector<std::optional<TrackerRole>> roles; ///< For each tracker. None for one that is not on the body.
};

/// Finds the roles and the mounts of `trackers`, which may be in any order. `profile` is what `calibrate` gave for the
/// same pose, in which the person stands on a floor at y = 0 with their toes ahead.
[[nodiscard]] TrackerCalibration calibrate_trackers(const Profile& profile, const Rigid& head,
                                                    const std::array<Rigid, 2>& grips, std::span<const Rigid> trackers);

/// Frames at the shoulder, the elbow and the wrist. Each bone lies along its frame's -Y, and the elbow bends about +X.
/// With identity rotations, the arm hangs straight down with the thumb forward.
struct ArmPose {
    Rigid upper_arm;
    Rigid forearm;        ///< Excludes the hand's roll.
    Rigid hand;           ///< Has the grip's orientation, turned by `hand_in_grip`.
    Rigid collarbone;     ///< At the breastbone. At rest it has the torso's orientation.
    double overreach = 0; ///< How far the wrist's target lies beyond the straight arm, in metres.
};

/// VRM 1.0's bones, without the face and the fingers. Parents come first.
enum class BodyJoint {
    hips,
    spine,
    chest,
    upper_chest,
    neck,
    head,
    left_shoulder,
    left_upper_arm,
    left_lower_arm,
    left_hand,
    right_shoulder,
    right_upper_arm,
    right_lower_arm,
    right_hand,
    left_upper_leg,
    left_lower_leg,
    left_foot,
    left_toes,
    right_upper_leg,
    right_lower_leg,
    right_foot,
    right_toes
};

/// As VRM spells them, in the order of BodyJoint.
inline constexpr std::array<std::string_view, 22> body_joint_names{
    "hips",          "spine",         "chest",        "upperChest",   "neck",          "head",
    "leftShoulder",  "leftUpperArm",  "leftLowerArm", "leftHand",     "rightShoulder", "rightUpperArm",
    "rightLowerArm", "rightHand",     "leftUpperLeg", "leftLowerLeg", "leftFoot",      "leftToes",
    "rightUpperLeg", "rightLowerLeg", "rightFoot",    "rightToes"};

/// None for the hips.
[[nodiscard]] std::optional<BodyJoint> parent_of(BodyJoint joint);

/// A frame at the head of each bone. None has a turn in a T-pose that faces -Z, with the palms down.
using BodyJoints = EnumArray<BodyJoint, Rigid, body_joint_names.size()>;

/// That T-pose, standing on y = 0 with the neck's pivot over the origin.
[[nodiscard]] BodyJoints t_pose(const Proportions& body);

/// In the space of the head and the grips.
struct BodyPose {
    Rigid torso;                 ///< At the neck's pivot. The identity is upright and faces -Z.
    std::array<ArmPose, 2> arms; ///< Left, then right.
    BodyJoints joints{}; ///< The whole body. The hips are between the hip joints, and the head at the neck's pivot.
    double floor = 0;    ///< The height that the feet stand on: the one given, or a guess if there seems to be none.
};

/// OpenXR grip poses, left first. A hand that is not tracked has none.
using Grips = std::array<std::optional<Rigid>, 2>;

/// All that is known of a person at one instant, in one space: the room's, or a game's world.
struct BodyInput {
    Rigid head; ///< Between the eyes, facing -Z.
    Grips grips;
    Trackers trackers{}; ///< Any of them, at any time: one that comes or goes is faded in or out.
    double floor = 0;    ///< Its height under the person.
    Vec3 travel{0};      ///< The level velocity at which a joystick carries the person. The poses include that motion.
};

/// Estimates one person's pose, frame by frame, from the past and the present.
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

    /// The same as `step`, with trackers, a floor and a joystick.
    const BodyPose& follow(const BodyInput& input, double seconds, SolverKind solver = SolverKind::automatic);

    /// For a teleport or a snap turn: says that later poses are moved by this, which must keep +Y up. The feet go
    /// along, and take no step.
    void teleport(const Rigid& new_from_old);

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
