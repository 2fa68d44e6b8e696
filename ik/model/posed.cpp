#include "ik/model/posed.hpp"

#include <algorithm>

namespace marionette::ik {

bool may_shear(const Skeleton& skeleton, std::span<const Transform> pose) {
    return std::any_of(skeleton.joints().begin(), skeleton.joints().end(), [&](const Joint& joint) {
        return joint.parent != no_joint && pose[joint.parent].scale != Vec3(pose[joint.parent].scale.x);
    });
}

void reflect_mirrored(const Skeleton& skeleton, std::span<Transform> pose) {
    std::vector<Vec3> signs(pose.size());
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        const Vec3 above = joint.parent == no_joint ? Vec3{1} : signs[joint.parent];
        signs[index] = above * (1.0 - 2.0 * Vec3(glm::lessThan(pose[index].scale, Vec3{0})));
        if (Quat& turn = pose[index].orientation; joint.kind == JointKind::fixed || turns_freely(joint)) {
            turn = {turn.w, Vec3{turn.x, turn.y, turn.z} * above * (above.x * above.y * above.z)};
        }
    }
}

std::vector<Transform> world_pose(const Skeleton& skeleton, std::span<const Transform> pose) {
    std::vector<Transform> world(pose.size());
    Pose reflected(pose.begin(), pose.end());
    reflect_mirrored(skeleton, reflected);
    forward_kinematics(skeleton, reflected, world);
    if (may_shear(skeleton, pose)) {
        const std::vector<glm::dmat4> exact = world_matrices(skeleton, pose);
        for (std::size_t index = 0; index < world.size(); ++index) {
            world[index].position = exact[index][3];
        }
    }
    return world;
}

} // namespace marionette::ik
