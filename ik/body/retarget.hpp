#pragma once

#include "ik/body/body.hpp"
#include "ik/body/fingers.hpp"
#include "ik/body/footwork.hpp"
#include "ik/body/forearm_twist.hpp"
#include "ik/body/humanoid.hpp"

#include <glm/mat4x4.hpp>

namespace marionette {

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
    Retarget(const Skeleton& skeleton, const RestingFigure& figure, const Proportions& wearer);

    /// The floor is at y = 0. `fingers` are each a right hand's. Allocates nothing.
    void step(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers, double seconds);

    /// Takes a joint, and all that moves with it, from the resting figure's space to the world.
    [[nodiscard]] glm::dmat4 world_from_rest(int joint) const { return moves_[leaders_[joint]] * sized_from_rest_; }

    [[nodiscard]] const ArmJoints& arm(std::size_t side) const { return arms_[side].drawn; }

private:
    /// Two bones and what ends them. Each frame has its bone along -Y, as in ArmPose.
    struct Limb {
        std::array<int, 3> joints{};
        std::array<Quat, 3> frames{};
        std::array<double, 2> lengths{};
    };

    struct FingerBone {
        int joint = no_joint;
        std::size_t digit = 0;
        std::size_t bone = 0;
        Vec3 axis{0}; ///< It curls by a positive turn about this.
    };

    struct FittedArm {
        Limb limb;
        int collarbone = no_joint;
        double stretch = 1;
        Vec3 palm_in_hand{0};
        std::vector<std::pair<int, double>> twisting; ///< The forearm's joints, and each one's share of the roll.
        std::vector<FingerBone> fingers;
        ForearmTwist twist;
        ArmJoints drawn;
    };

    void size_to_wearer(const RestingFigure& figure);
    [[nodiscard]] Limb fit_limb(const std::array<int, 3>& joints) const;
    void fit_arm(const Skeleton& skeleton, const RestingFigure& figure, std::size_t side);
    void fit_fingers(const Skeleton& skeleton, const BoneMap& bones, std::size_t side);
    void choose_leaders(const Skeleton& skeleton);

    [[nodiscard]] Vec3 carried(int by, int joint) const { return moves_[by] * glm::dvec4(places_[joint], 1); }
    void move(int joint, const Vec3& to, const glm::dmat3& turn);
    void pose_spine(const Rigid& torso, const Quat& head);
    void pose_arm(std::size_t side, const ArmPose& arm, const FingerTurns& fingers, double seconds);
    void pose_legs(const Rigid& torso, double seconds);

    Proportions wearer_;
    double sunk_ = 0; ///< How far its shoulders are below the wearer's.
    glm::dmat4 sized_from_rest_{1};
    std::vector<Vec3> places_; ///< At rest and sized: facing -Z on the floor, with the shoulders over the origin.
    std::vector<int> spine_;   ///< From the hips up to the chest.
    std::vector<int> neck_;    ///< From above the chest up to the head.
    std::array<FittedArm, 2> arms_;
    std::vector<Limb> legs_;
    Footwork footwork_;
    std::vector<int> leaders_;      ///< For each joint, the posed one that it moves with.
    std::vector<int> parents_;      ///< The same for its parent.
    std::vector<glm::dmat4> moves_; ///< From the sized figure to the world, for each posed joint.
};

} // namespace marionette
