#pragma once

#include "ik/body/fingers.hpp"
#include "ik/body/forearm_twist.hpp"

#include <marionette/body.hpp>
#include <marionette/skin.hpp>

#include <filesystem>

namespace marionette::figure {

/// The skeleton inside the right arm's mesh, and how an ArmPose and the fingers drive it.
class ArmRig {
public:
    /// The file's pose is the bind pose. Throws Failure.
    explicit ArmRig(const std::filesystem::path& skel_file);

    [[nodiscard]] SkinWeights weights_for(const Mesh& mesh) const;

    /// The bones stretch to the arm's lengths. `seconds` since the last pose. Allocates nothing.
    void pose(const ArmPose& arm, const FingerTurns& fingers, double seconds);

    /// Where the skeleton's shoulder, elbow and wrist are now.
    [[nodiscard]] ArmPose posed_arm() const;
    [[nodiscard]] int size() const { return skeleton_.size(); }
    [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
    [[nodiscard]] const Vec3& bind_position(int joint) const { return bind_[joint].position; }
    /// In VRM, for this arm on that side. A twist joint and a metacarpal have none.
    [[nodiscard]] std::optional<std::string> bone_name(std::size_t side, int joint) const;
    [[nodiscard]] glm::mat4 posed_from_bind(int joint) const;

private:
    Skeleton skeleton_;
    int shoulder_ = no_joint;
    int elbow_ = no_joint;
    std::array<int, 4> twists_{};
    int wrist_ = no_joint;
    std::array<std::array<int, 3>, ik::digit_names.size()> digits_{};
    ik::ForearmTwist twist_;
    std::vector<double> stretches_; ///< Of each joint's bone, along its Y.
    Pose resting_;
    Pose local_;
    Pose bind_; ///< In the mesh's space.
    std::vector<glm::mat4> joint_from_bind_;
    Pose world_;
};

} // namespace marionette::figure
