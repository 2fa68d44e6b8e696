#pragma once

#include "ik/body/forearm_twist.hpp"
#include "ik/body/hand_fit.hpp"
#include "ik/body/joints.hpp"

#include <marionette/retarget.hpp>

namespace marionette {

/// Retarget's implementation: fitting.cpp measures the figure once, posing.cpp poses it, and local_pose.cpp reads that
/// out.
class Retarget::Fitted {
public:
    Fitted(const Skeleton& skeleton, const RestingFigure& figure, const Proportions& wearer,
           const RetargetOptions& options);

    void step(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers, double seconds);

    [[nodiscard]] glm::dmat4 world_from_rest(int joint) const {
        return transforms_[drivers_[joint]] * scaled_from_rest_;
    }

    [[nodiscard]] const ArmJoints& arm(std::size_t side) const { return arms_[side].drawn; }
    [[nodiscard]] int joint_count() const { return static_cast<int>(drivers_.size()); }
    [[nodiscard]] const Transform& placement() const { return placement_; }
    void local_pose(std::span<Transform> pose) const;
    [[nodiscard]] BodyJoints joints() const;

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
    };

    struct FittedArm {
        Limb limb;
        int collarbone = no_joint;
        double stretch = 1;
        double hand_scale = 1;              ///< Under 1 for a hand that would fill the view.
        std::array<double, 2> girths{1, 1}; ///< The scales across the upper arm and the forearm.
        Vec3 palm_in_hand{0};
        std::vector<std::pair<int, double>> twist_joints; ///< The forearm's joints, each with its fraction of the roll.
        std::vector<FingerBone> fingers;
        ik::HandFit hand;
        ik::ForearmTwist twist;
        ArmJoints drawn;
    };

    struct FittedLeg {
        Limb limb;
        ik::LegShape shape;
        int toes = no_joint;
    };

    /// What turns a joint's motion in the world into its local transform.
    struct LocalJoint {
        Transform rest;
        int parent = no_joint;
        Quat parent_turn{1, 0, 0, 0};   ///< Of the parent's frame, in the scaled rest pose.
        glm::dmat4 parent_from_rest{1}; ///< From the scaled rest pose.
        bool is_above_hips = false;     ///< Such a joint stays at rest.
        bool moves = false;             ///< Whether its position changes.
    };

    void scale_to_wearer(const RestingFigure& figure);
    [[nodiscard]] Limb fit_limb(const std::array<int, 3>& joints) const;
    void fit_spine(const Skeleton& skeleton, const BoneMap& bones);
    void fit_hand(const RestingFigure& figure, std::size_t side);
    void fit_girths(const RestingFigure& figure, std::size_t side);
    void fit_arm(const Skeleton& skeleton, const RestingFigure& figure, std::size_t side);
    void fit_fingers(const Skeleton& skeleton, const BoneMap& bones, std::size_t side);
    void fit_leg(const Skeleton& skeleton, const BoneMap& bones, std::size_t side);
    void choose_drivers(const Skeleton& skeleton);
    [[nodiscard]] int nearest_in_spine(int joint) const;
    void fit_local_joints(const Skeleton& skeleton, const Quat& upright);

    [[nodiscard]] Vec3 position_under(int by, int joint) const {
        return transforms_[by] * glm::dvec4(rest_positions_[joint], 1);
    }
    [[nodiscard]] Vec3 rest_between(int left, int right) const {
        return (rest_positions_[left] + rest_positions_[right]) / 2.0;
    }
    [[nodiscard]] Vec3 wrist_for(std::size_t side, const ArmPose& arm) const;
    [[nodiscard]] double reach_of(std::size_t side) const;
    [[nodiscard]] ik::LegGoal leg_goal(std::size_t side, const BodyPose& body) const;
    void set_transform(int joint, const Vec3& to, const Quat& turn, double scale = 1);
    void set_bone(int joint, const Vec3& to, const Quat& posed, const Quat& resting, double stretch, double girth);
    void pose(const Quat& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers, double seconds);
    void pose_spine(const BodyPose& body);
    void bring_hips_to_wearers(const BodyPose& body);
    void lift_off_floor(double floor);
    void shift_spine(const Vec3& shift);
    void lean_to_reach(const BodyPose& body);
    void pose_collarbone(std::size_t side, const ArmPose& arm);
    void pose_arm(std::size_t side, const ArmPose& arm, const FingerTurns& fingers, double seconds);
    void pose_hand(std::size_t side, const Rigid& wrist, const FingerTurns& fingers);
    void pose_leg(std::size_t side, const BodyPose& body);

    Proportions wearer_;
    ik::FootShape wearers_foot_;
    bool stretches_;
    bool shrinks_hands_;
    double shoulder_deficit_ = 0; ///< How far its shoulders are below the wearer's.
    Vec3 trunk_reach_{0};         ///< As in RestingFigure, but scaled.
    glm::dmat4 scaled_from_rest_{1};
    std::vector<Vec3> rest_positions_; ///< Scaled, facing -Z on the floor, with the shoulders over the origin.
    std::vector<int> spine_;           ///< From the hips up to the chest.
    std::vector<int> neck_;            ///< From above the chest up to the head.
    bool arms_hang_loose_ = false;     ///< They are not below the chest, as in a rig that constraints held together.
    std::array<FittedArm, 2> arms_;
    std::vector<FittedLeg> legs_;
    double extra_hip_height_ = 0; ///< How much higher its hips stand than the wearer's.
    ik::Stance stance_;           ///< It and the next are only for a BodyPose that comes without its joints.
    ik::JointFitter joint_fitter_;
    Transform placement_;
    std::vector<LocalJoint> local_joints_;
    std::vector<int> drivers_;           ///< Each joint itself if it is posed, or else the posed one that it follows.
    std::vector<int> parent_drivers_;    ///< For each joint, the `drivers_` entry of its parent.
    std::vector<glm::dmat4> transforms_; ///< For each posed joint, the world from the scaled rest pose.
    std::vector<Quat> turns_;            ///< The same, without its shift and its stretch.
};

} // namespace marionette
