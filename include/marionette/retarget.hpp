// Any humanoid, worn by the person that a Body follows.
#pragma once

#include <marionette/body.hpp>

namespace marionette {

/// Joints by the bone names of VRM 1.0, such as "hips" and "leftUpperArm".
using BoneMap = std::map<std::string, int, std::less<>>;

/// Every bone name that means something here.
[[nodiscard]] std::vector<std::string> bone_names();

/// `known`, filled in from the joints' names (Mixamo, Blender, Unreal and their like), and then from the tree's shape.
/// `places` are the joints' at rest, with +Y up.
[[nodiscard]] BoneMap find_humanoid(const Skeleton& skeleton, std::span<const Vec3> places, BoneMap known = {});

/// The bones that a figure cannot do without and that are missing, or are not below the bone they should hang from.
/// One with all else may have no legs.
[[nodiscard]] std::vector<std::string> missing_bones(const Skeleton& skeleton, const BoneMap& bones);

/// For each digit of a right hand, thumb first, the turns of its three joints from the hand outward, each in the frame
/// before it. The hand's frame is the grip's: a straight finger lies along -Y, and curls toward -X.
using FingerTurns = std::array<std::array<Quat, 3>, 5>;

/// From relaxed at 0 to a fist round the grip's Z axis at 1: the index by `trigger`, and the rest by `squeeze`.
[[nodiscard]] FingerTurns curl_fingers(double trigger, double squeeze);

/// A humanoid as its file has it at rest, turned so that +Y is up. It may have any size, place and facing.
struct RestingFigure {
    std::vector<Vec3> places; ///< Of each joint.
    BoneMap bones;            ///< With none of `missing_bones`.
    double floor = 0;         ///< The height of its soles.

    std::array<std::optional<Vec3>, 2> palms; ///< The middle of each hand, if its mesh tells.
    std::optional<double> top;                ///< The height of its crown, likewise.
};

/// Of a drawn arm. `palm` is the point that belongs on the grip.
struct ArmJoints {
    Vec3 shoulder{0};
    Vec3 elbow{0};
    Vec3 wrist{0};
    Vec3 palm{0};
};

/// Puts any humanoid on a BodyPose. It works from where the joints are, so their own axes do not matter, nor whether
/// the arms rest in a T or an A. The figure is scaled to bring its shoulders level with the wearer's, or lower if its
/// head is so large that its collar would be in their eyes. Its arms are stretched to reach as far as theirs.
class Retarget {
public:
    /// Keeps none of its arguments. Throws std::invalid_argument if `figure` lacks a bone or a joint's place.
    Retarget(const Skeleton& skeleton, const RestingFigure& figure, const Proportions& wearer);
    Retarget(Retarget&&) noexcept;
    Retarget& operator=(Retarget&&) noexcept;
    ~Retarget();

    /// The floor is at y = 0. `fingers` are left first, and each a right hand's; only their curl about Z is used.
    /// A head that is not finite leaves the last pose. Allocates nothing.
    void step(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers, double seconds);

    /// Takes a joint, and all that moves with it, from the resting figure's space to the world. For a mesh that was
    /// bound in that space, this is the joint's skinning matrix. For any other, that is this times the joint's resting
    /// `world_matrices` entry (turned as the figure was) times its `Binding::joint_from_bind`.
    [[nodiscard]] glm::dmat4 world_from_rest(int joint) const;

    /// Side 0 is the left.
    [[nodiscard]] const ArmJoints& arm(std::size_t side) const;

private:
    class Fitted;
    std::unique_ptr<Fitted> fitted_;
};

} // namespace marionette
