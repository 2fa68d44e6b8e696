#include "ik/retarget/fitted_figure.hpp"

#include "ik/body/sides.hpp"
#include "ik/skeleton/rotation.hpp"

namespace marionette {
using namespace ik;

void Retarget::Fitted::fit_local_joints(const Skeleton& skeleton, const Quat& upright) {
    const Pose rest = rest_pose(skeleton);
    const std::vector<glm::dmat4> frames = world_matrices(skeleton, rest);
    const glm::dmat4 scaled_from_skeleton = scaled_from_rest_ * glm::mat4_cast(upright);
    local_joints_.resize(skeleton.size());
    for (int joint = skeleton[spine_.front()].parent; joint != no_joint; joint = skeleton[joint].parent) {
        local_joints_[joint].is_above_hips = true;
    }
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        LocalJoint& local = local_joints_[joint];
        local.rest = rest[joint];
        local.parent = skeleton[joint].parent;
        const glm::dmat4 parent =
            local.parent == no_joint ? scaled_from_skeleton : scaled_from_skeleton * frames[local.parent];
        const glm::dmat3 axes(parent);
        // A mirrored frame sees a rotation as its negation does, which is not mirrored.
        const double size = std::cbrt(glm::determinant(axes));
        local.parent_turn = std::isnormal(size) ? glm::normalize(glm::quat_cast(axes / size)) : Quat{1, 0, 0, 0};
        local.parent_from_rest = std::isnormal(size) ? glm::inverse(parent) : glm::dmat4(1);
        const auto is_in_arm = [&](const FittedArm& arm) {
            const int above = parent_drivers_[joint];
            return joint == arm.limb.joints[0] || above == arm.limb.joints[0] ||
                   std::ranges::count(arm.twist_joints, above, &std::pair<int, double>::first) > 0;
        };
        const int follows = drivers_[joint] == joint ? parent_drivers_[joint] : drivers_[joint];
        local.moves = std::isnormal(size) &&
                      (local.parent == no_joint || local_joints_[local.parent].is_above_hips ||
                       follows != drivers_[local.parent] || (stretches_ && std::ranges::any_of(arms_, is_in_arm)));
    }
}

void Retarget::Fitted::local_pose(std::span<Transform> pose) const {
    // What stays at rest is only scaled and stood upright, while the scaled rest pose is also centred and faces -Z.
    const glm::dmat4 still_from_world =
        scaled_from_rest_ * glm::mat4_cast(placement_.orientation) * glm::inverse(matrix_of(placement_));
    const Quat still_turn = glm::normalize(glm::quat_cast(glm::dmat3(still_from_world)));
    for (int joint = 0; joint < joint_count(); ++joint) {
        const LocalJoint& local = local_joints_[joint];
        pose[joint] = local.rest;
        if (local.is_above_hips) {
            continue;
        }
        const bool is_on_still = local.parent == no_joint || local_joints_[local.parent].is_above_hips;
        const int above = is_on_still ? no_joint : drivers_[local.parent];
        const Quat from_world = is_on_still ? still_turn : glm::conjugate(turns_[above]);
        if (drivers_[joint] != above) {
            pose[joint].orientation =
                glm::normalize(glm::conjugate(local.parent_turn) * from_world * turns_[drivers_[joint]] *
                               local.parent_turn * local.rest.orientation);
        }
        if (local.moves) {
            const Vec3 place = position_under(drivers_[joint], joint);
            const Vec3 at_rest = is_on_still ? Vec3(still_from_world * glm::dvec4(place, 1))
                                             : rest_positions_[local.parent] +
                                                   from_world * (place - position_under(above, local.parent));
            pose[joint].position = local.parent_from_rest * glm::dvec4(at_rest, 1);
        }
    }
    for (const FittedArm& arm : arms_) {
        pose[arm.limb.joints[2]].scale *= arm.hand_scale;
    }
}

BodyJoints Retarget::Fitted::joints() const {
    using enum BodyJoint;
    const auto frame = [&](int joint, const Quat& in_t_pose = {1, 0, 0, 0}) {
        return Rigid{position_under(drivers_[joint], joint), turns_[drivers_[joint]] * in_t_pose};
    };
    BodyJoints joints{};
    joints[hips] = frame(spine_.front());
    joints[upper_chest] = frame(spine_.back());
    joints[spine] = spine_.size() > 2 ? frame(spine_[1]) : blend(joints[hips], joints[upper_chest], 1 / 3.0);
    joints[chest] =
        spine_.size() > 3 ? frame(spine_[(spine_.size() + 1) / 2]) : blend(joints[spine], joints[upper_chest], 0.5);
    joints[head] = neck_.empty() ? joints[upper_chest] : frame(neck_.back());
    joints[neck] = neck_.size() > 1 ? frame(neck_.front()) : blend(joints[upper_chest], joints[head], 0.5);
    for (std::size_t side = 0; side < 2; ++side) {
        const FittedArm& arm = arms_[side];
        const auto set = [&](BodyJoint first, const Limb& limb, std::size_t count, const Quat& turn) {
            for (std::size_t bone = 0; bone < count; ++bone) {
                joints[static_cast<std::size_t>(on_side(side, first)) + bone] =
                    frame(limb.joints[bone], limb.frames[bone] * turn);
            }
        };
        set(left_upper_arm, arm.limb, 3, hanging_from_t_pose(side));
        joints[on_side(side, left_shoulder)] = arm.collarbone == no_joint ? joints[upper_chest] : frame(arm.collarbone);
        if (legs_.empty()) {
            std::fill_n(&joints[on_side(side, left_upper_leg)], 4, joints[hips]);
            continue;
        }
        const FittedLeg& leg = legs_[side];
        const Rigid foot = joints[on_side(side, left_foot)] = frame(leg.limb.joints[2]);
        set(left_upper_leg, leg.limb, 2, {1, 0, 0, 0});
        joints[on_side(side, left_toes)] = leg.toes == no_joint ? foot * Rigid{leg.shape.foot.ball} : frame(leg.toes);
    }
    return joints;
}

} // namespace marionette
