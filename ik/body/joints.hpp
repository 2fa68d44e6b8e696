#pragma once

#include "ik/body/leg.hpp"
#include "ik/body/stance.hpp"

namespace marionette::ik {

/// Joins a torso, its arms and a stance into one skeleton, whose bones keep their length.
class JointFitter {
public:
    explicit JointFitter(const Proportions& body);

    /// Fills in `pose.joints` and `pose.floor`, from its torso and its arms.
    void fit(const Quat& head, const StancePose& stance, const TrackedParts& parts, double floor, BodyPose& pose) const;

private:
    /// At rest, from the joint's parent.
    [[nodiscard]] const Vec3& bone_to(BodyJoint joint) const { return offsets_[joint]; }

    [[nodiscard]] Rigid hips_within_reach(Rigid estimate, const TrackedParts& parts, double floor) const;
    void fit_spine(const Rigid& torso, Rigid pelvis, BodyJoints& joints) const;
    void fit_arm(std::size_t side, const ArmPose& arm, BodyJoints& joints) const;
    [[nodiscard]] LegGoal leg_goal(std::size_t side, const Rigid& pelvis, const StancePose& stance,
                                   const TrackedParts& parts, double floor) const;

    EnumArray<BodyJoint, Vec3, body_joint_names.size()> offsets_{};
    LegShape leg_;
};

} // namespace marionette::ik
