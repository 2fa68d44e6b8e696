#include "app/sandbox/figure/arm_rig.hpp"

#include "engine/formats/io/text_file.hpp"
#include "engine/formats/skel/skel_parts.hpp"
#include "ik/body/elbow.hpp"
#include "ik/retarget/humanoid.hpp"
#include "ik/skin/weights.hpp"

#include <fmt/format.h>

namespace marionette::figure {

ArmRig::ArmRig(const std::filesystem::path& skel_file)
    : skeleton_(formats::parse_skel(formats::read_text_file(skel_file).or_throw(), skel_file.string()).or_throw()),
      stretches_(skeleton_.size(), 1), resting_(rest_pose(skeleton_)), local_(resting_), bind_(local_.size()) {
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
        find_numbered(ik::digit_names[digit], digits_[digit]);
    }
    forward_kinematics(skeleton_, local_, bind_);
    world_ = bind_;
    for (const Transform& frame : bind_) {
        joint_from_bind_.emplace_back(matrix_of(inverse(frame.rigid())));
    }
}

SkinWeights ArmRig::weights_for(const Mesh& mesh) const {
    return ik::smooth_weights(mesh, skeleton_, bones_of(skeleton_, bind_));
}

void ArmRig::pose(const ArmPose& arm, const FingerTurns& fingers, double seconds) {
    const auto stretch = [&](int top, int bottom, const Rigid& from, const Rigid& to) {
        const double factor =
            glm::distance(from.position, to.position) / glm::distance(bind_[top].position, bind_[bottom].position);
        for (int joint = bottom; joint != top; joint = skeleton_[joint].parent) {
            local_[joint].position = factor * resting_[joint].position;
            stretches_[skeleton_[joint].parent] = factor;
        }
    };
    stretch(shoulder_, elbow_, arm.upper_arm, arm.forearm);
    stretch(elbow_, wrist_, arm.forearm, arm.hand);
    local_[shoulder_] = {arm.upper_arm.position, arm.upper_arm.orientation};
    local_[elbow_].orientation = glm::conjugate(arm.upper_arm.orientation) * arm.forearm.orientation;

    // As the two bones of a forearm cross, each segment of the forearm takes an equal part.
    const double roll = ik::hand_roll(arm.forearm.orientation, arm.hand.orientation);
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

std::optional<std::string> ArmRig::bone_name(std::size_t side, int joint) const {
    const std::array limb{shoulder_, elbow_, wrist_};
    for (std::size_t bone = 0; bone < limb.size(); ++bone) {
        if (limb[bone] == joint) {
            return ik::bone_name(side, ik::arm_parts[bone]);
        }
        for (std::size_t digit = 0; digit < digits_.size(); ++digit) {
            if (digits_[digit][bone] == joint) {
                return ik::finger_bone_name(side, digit, bone);
            }
        }
    }
    return std::nullopt;
}

ArmPose ArmRig::posed_arm() const {
    return {world_[shoulder_].rigid(), world_[elbow_].rigid(), world_[wrist_].rigid()};
}

glm::mat4 ArmRig::posed_from_bind(int joint) const {
    glm::mat4 posed = glm::mat4_cast(glm::quat(world_[joint].orientation));
    posed[1] *= static_cast<float>(stretches_[joint]);
    posed[3] = glm::vec4(world_[joint].position, 1);
    return posed * joint_from_bind_[joint];
}

} // namespace marionette::figure
