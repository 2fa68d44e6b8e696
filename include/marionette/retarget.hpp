// Retargeting: drives any humanoid skeleton from a Body.
#pragma once

#include <marionette/body.hpp>
#include <marionette/model.hpp>

namespace marionette {

/// Joints by the bone names of VRM 1.0, such as "hips" and "leftUpperArm".
using BoneMap = std::map<std::string, int, std::less<>>;

/// Every bone name that retargeting uses.
[[nodiscard]] std::vector<std::string> bone_names();

struct FoundBones {
    BoneMap bones;
    std::vector<std::string> guessed; ///< Those that were found by the skeleton's shape, and not by a name.
};

/// Completes `known`, limb by limb, from the joints' names in any common scheme, and failing that from the skeleton's
/// shape. `places` are the joints' rest positions, with +Y up. Legs that are not both whole are left out.
[[nodiscard]] FoundBones find_bones(const Skeleton& skeleton, std::span<const Vec3> places, BoneMap known = {});

/// The same, without saying which are guesses.
[[nodiscard]] BoneMap find_humanoid(const Skeleton& skeleton, std::span<const Vec3> places, BoneMap known = {});

/// The required bones that are missing, or are not below their expected parent bone. Those of the legs are required
/// only if the figure has some of them.
[[nodiscard]] std::vector<std::string> missing_bones(const Skeleton& skeleton, const BoneMap& bones);

/// For each digit of a right hand, thumb first, the local rotations of its three joints from the hand outward. The
/// hand's frame is that of ArmPose: a straight finger lies along -Y, and curls toward -X.
using FingerTurns = std::array<std::array<Quat, 3>, 5>;

/// From relaxed at 0 to a fist round the hand's Z axis at 1. `trigger` curls the index finger, and `squeeze` the rest.
[[nodiscard]] FingerTurns curl_fingers(double trigger, double squeeze);

/// A humanoid's rest pose, rotated so that +Y is up. It may have any size, position and heading.
struct RestingFigure {
    std::vector<Vec3> places; ///< Each joint's position.
    BoneMap bones;            ///< `missing_bones` must be empty for it.
    double floor = 0;         ///< The height of its soles.

    std::array<std::optional<Vec3>, 2> palms; ///< The centre of each hand's mesh, if known.
    std::optional<double> top;                ///< The height of the top of its head, if known.
    Quat upright{1, 0, 0, 0};                 ///< The rotation that took the skeleton's rest pose to `places`.
    std::vector<std::string> guessed;         ///< As in FoundBones.
    /// The length, breadth and thickness of each hand's mesh, if known.
    std::array<std::optional<Vec3>, 2> hand_sizes;
    /// The mean width of the mesh half way along each upper arm, and along each forearm, if known.
    std::array<std::optional<double>, 2> upper_arm_widths;
    std::array<std::optional<double>, 2> forearm_widths;
    /// How far the trunk's mesh reaches from the spine: to a side, to the front and to the back. Zero if not known.
    Vec3 trunk_reach{0};
};

/// Finds a model's bones, which way is up, its soles and its palms. `model.humanoid` overrides what is found. The error
/// lists the bones that are missing.
Result<RestingFigure> find_figure(const Model& model);

/// The measurements of a person who has this figure's bones.
[[nodiscard]] Profile profile_of(const RestingFigure& figure, double metres_per_unit);

struct RetargetOptions {
    /// Lengthens or shortens the arms to the wearer's reach, and lets the shoulders leave their collarbones, so that
    /// the palms are always on the grips. Without it every bone keeps its length, and a short arm stops short.
    bool stretch = false;
    /// With `stretch`, for the wearer's own view: shrinks hands that are much larger than theirs, and thins the arms
    /// to match.
    bool shrink_hands = false;
};

/// World positions on the retargeted arm. `palm` is the point that is placed on the grip.
struct ArmJoints {
    Vec3 shoulder{0};
    Vec3 elbow{0};
    Vec3 wrist{0};
    Vec3 palm{0};
};

/// Retargets a BodyPose to any humanoid. It uses only joint positions, so the joints' local axes do not matter, nor
/// whether the rest pose is a T or an A. The figure is scaled to bring its shoulders level with the wearer's, or lower
/// if its head is so large that its collar would block their view.
class Retarget {
public:
    /// Keeps no references. Throws std::invalid_argument if `figure` lacks a bone or a joint's position.
    Retarget(const Skeleton& skeleton, const RestingFigure& figure, const Proportions& wearer,
             const RetargetOptions& options);

    /// With stretch.
    Retarget(const Skeleton& skeleton, const RestingFigure& figure, const Proportions& wearer);
    Retarget(Retarget&&) noexcept;
    Retarget& operator=(Retarget&&) noexcept;
    ~Retarget();

    /// `fingers` has the left hand first, but describes each as a right hand. The figure's fingers point as
    /// they say, and in a fist its thumb lies over them. A non-finite head keeps the last pose. If `body.joints` were
    /// not moved along with `body.torso`, the legs are estimated afresh. Allocates nothing.
    void step(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers, double seconds);

    /// Each joint's transform in its parent's frame, for an engine. Only rotations differ from the rest pose, and the
    /// position of the hips; with stretch, positions in the arms do too, and the scale of a hand that shrank. A joint
    /// that should go with the hips but is not below them, such as an IK control, is also moved. Allocates nothing.
    void local_pose(std::span<Transform> pose) const;
    [[nodiscard]] Pose local_pose() const;

    /// Where the skeleton's own space goes in the world, for `local_pose`. It scales and turns upright, and never
    /// changes.
    [[nodiscard]] Transform placement() const;

    /// The posed figure, as `BodyPose::joints` has the wearer. A bone that it lacks is put between its neighbours.
    [[nodiscard]] BodyJoints joints() const;

    /// Maps a joint, and all that moves with it, from the resting figure's space to the world. For a mesh bound in that
    /// space, this is the skinning matrix. For any other mesh, multiply it by the joint's rest `world_matrices` entry
    /// (rotated as the figure was), then by its `Binding::joint_from_bind`.
    [[nodiscard]] glm::dmat4 world_from_rest(int joint) const;

    /// Side 0 is the left.
    [[nodiscard]] const ArmJoints& arm(std::size_t side) const;

private:
    class Fitted;
    std::unique_ptr<Fitted> fitted_;
};

/// Makes a loaded model an avatar for this wearer. The error is that of `find_figure`.
Result<Retarget> wear(const Model& model, const Proportions& wearer, const RetargetOptions& options = {});

} // namespace marionette
