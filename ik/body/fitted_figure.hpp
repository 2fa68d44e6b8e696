#pragma once

#include "ik/body/footwork.hpp"
#include "ik/body/forearm_twist.hpp"

#include <marionette/retarget.hpp>

namespace marionette {

/// Retarget's implementation: retarget_fit.cpp measures the figure once, and retarget.cpp poses it every frame.
class Retarget::Fitted {
public:
    Fitted(const Skeleton& skeleton, const RestingFigure& figure, const Proportions& wearer);

    void step(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers, double seconds);

    [[nodiscard]] glm::dmat4 world_from_rest(int joint) const {
        return transforms_[drivers_[joint]] * scaled_from_rest_;
    }

    [[nodiscard]] const ArmJoints& arm(std::size_t side) const { return arms_[side].drawn; }

private:
    /// An arm or leg, with its hand or foot. Each rest frame has its bone along -Y, as in ArmPose.
    struct Limb {
        std::array<int, 3> joints{};
        std::array<Quat, 3> frames{};
        std::array<double, 2> lengths{};
    };

    struct FingerBone {
        int joint = no_joint;
        std::size_t digit = 0;
        std::size_t bone = 0;
        Vec3 axis{0}; ///< A positive rotation about this curls it.
    };

    struct FittedArm {
        Limb limb;
        int collarbone = no_joint;
        double stretch = 1;
        Vec3 palm_in_hand{0};
        std::vector<std::pair<int, double>> twist_joints; ///< The forearm's joints, each with its fraction of the roll.
        std::vector<FingerBone> fingers;
        ik::ForearmTwist twist;
        ArmJoints drawn;
    };

    void scale_to_wearer(const RestingFigure& figure);
    [[nodiscard]] Limb fit_limb(const std::array<int, 3>& joints) const;
    void fit_arm(const Skeleton& skeleton, const RestingFigure& figure, std::size_t side);
    void fit_fingers(const Skeleton& skeleton, const BoneMap& bones, std::size_t side);
    void choose_drivers(const Skeleton& skeleton);

    [[nodiscard]] Vec3 position_under(int by, int joint) const {
        return transforms_[by] * glm::dvec4(rest_positions_[joint], 1);
    }
    void set_transform(int joint, const Vec3& to, const glm::dmat3& turn);
    void pose_spine(const Rigid& torso, const Quat& head);
    void pose_arm(std::size_t side, const ArmPose& arm, const FingerTurns& fingers, double seconds);
    void pose_legs(const Rigid& torso, double seconds);

    Proportions wearer_;
    double shoulder_deficit_ = 0; ///< How far its shoulders are below the wearer's.
    glm::dmat4 scaled_from_rest_{1};
    std::vector<Vec3> rest_positions_; ///< Scaled, facing -Z on the floor, with the shoulders over the origin.
    std::vector<int> spine_;           ///< From the hips up to the chest.
    std::vector<int> neck_;            ///< From above the chest up to the head.
    std::array<FittedArm, 2> arms_;
    std::vector<Limb> legs_;
    ik::Footwork footwork_;
    std::vector<int> drivers_;           ///< Each joint itself if it is posed, or else its nearest posed ancestor.
    std::vector<int> parent_drivers_;    ///< For each joint, the `drivers_` entry of its parent.
    std::vector<glm::dmat4> transforms_; ///< For each posed joint, the world from the scaled rest pose.
};

} // namespace marionette
