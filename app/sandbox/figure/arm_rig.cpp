#include "app/sandbox/figure/arm_rig.hpp"

#include "engine/formats/skel/read_skel.hpp"
#include "engine/formats/text_file.hpp"
#include "ik/body/elbow.hpp"

#include <fmt/format.h>

namespace marionette {

ArmRig::ArmRig(const std::filesystem::path& skel_file)
    : skeleton_(parse_skel(read_text_file(skel_file).or_throw(), skel_file.string()).or_throw()),
      local_(rest_pose(skeleton_)), bind_(local_.size()) {
    const auto joint_named = [&](const std::string& name) {
        if (const auto joint = skeleton_.find(name)) {
            return *joint;
        }
        throw Failure(fmt::format("{}: an arm needs a joint called '{}'", skel_file.string(), name));
    };
    const auto find_numbered = [&](std::string_view stem, std::span<int> joints) {
        for (std::size_t index = 0; index < joints.size(); ++index) {
            joints[index] = joint_named(fmt::format("{}_{}", stem, index + 1));
        }
    };
    shoulder_ = joint_named("shoulder");
    elbow_ = joint_named("elbow");
    wrist_ = joint_named("wrist");
    find_numbered("twist", twists_);
    for (std::size_t digit = 0; digit < digits_.size(); ++digit) {
        find_numbered(digit_names[digit], digits_[digit]);
    }
    forward_kinematics(skeleton_, local_, bind_);
    world_ = bind_;
}

SkinWeights ArmRig::weights_for(const Mesh& mesh) const {
    return distance_weights(mesh.positions, bones_of(skeleton_, bind_));
}

void ArmRig::pose(const ArmPose& arm, const FingerTurns& fingers, double seconds) {
    local_[shoulder_] = {arm.upper_arm.position, arm.upper_arm.orientation};
    local_[elbow_].orientation = glm::conjugate(arm.upper_arm.orientation) * arm.forearm.orientation;

    // Blending across a large twist pinches the skin, so each segment of the forearm takes an equal part.
    const double roll = hand_roll(arm.forearm.orientation, arm.hand.orientation);
    const double part = twist_.step(roll, seconds) / static_cast<double>(twists_.size());
    Quat above_wrist = arm.forearm.orientation;
    for (const int twist : twists_) {
        local_[twist].orientation = glm::angleAxis(part, Vec3{0, 1, 0});
        above_wrist *= local_[twist].orientation;
    }
    local_[wrist_].orientation = glm::conjugate(above_wrist) * arm.hand.orientation;

    for (std::size_t digit = 0; digit < digits_.size(); ++digit) {
        for (std::size_t joint = 0; joint < digits_[digit].size(); ++joint) {
            local_[digits_[digit][joint]].orientation = fingers[digit][joint];
        }
    }
    forward_kinematics(skeleton_, local_, world_);
}

ArmPose ArmRig::posed_arm() const {
    return {world_[shoulder_].rigid(), world_[elbow_].rigid(), world_[wrist_].rigid()};
}

Rigid ArmRig::posed_from_bind(int joint) const {
    return world_[joint].rigid() * inverse(bind_[joint].rigid());
}

} // namespace marionette
