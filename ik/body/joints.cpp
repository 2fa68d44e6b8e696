#include "ik/body/joints.hpp"

#include "ik/body/heading.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/skeleton/rotation.hpp"

#include <marionette/two_bone.hpp>

namespace marionette {
using namespace ik;
using enum BodyJoint;

std::optional<BodyJoint> parent_of(BodyJoint joint) {
    switch (joint) {
    case hips:
        return std::nullopt;
    case left_shoulder:
    case right_shoulder:
        return upper_chest;
    case left_upper_leg:
    case right_upper_leg:
        return hips;
    default:
        return static_cast<BodyJoint>(static_cast<int>(joint) - 1);
    }
}

BodyJoints t_pose(const Proportions& body) {
    const FootShape foot = foot_shape(body.foot);
    const Vec3 pivot{0, body.eye_height + neck_in_head.y, 0};
    const double hip_height = foot.ankle_height + body.leg();
    const double trunk = std::max(pivot.y - hip_height, 0.1 * body.eye_height);
    BodyJoints joints{};
    joints[hips].position = {0, hip_height, 0};
    joints[spine].position = joints[hips].position + trunk * Vec3{0, 0.16, 0};
    // The back is bowed, so that it can straighten for a person whose trunk is longer than was thought.
    joints[chest].position = pivot + trunk * Vec3{0, -0.6, 0.07};
    joints[upper_chest].position = pivot + trunk * Vec3{0, -0.36, 0};
    joints[neck].position = pivot + trunk * Vec3{0, -0.11, 0};
    joints[head].position = pivot;
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec3 out{sign_of_side(side), 0, 0};
        const Vec3 shoulder = pivot + as_right(side, Rigid{resting_shoulder(body)}).position;
        const Vec3 ankle = body.hip_width / 2 * out + Vec3{0, foot.ankle_height, 0};
        for (const auto& [joint, place] :
             {std::pair(left_shoulder, pivot + body.shoulder_width * (0.06 * out - Vec3{0, 0.25, 0})),
              {left_upper_arm, shoulder},
              {left_lower_arm, shoulder + body.upper_arm * out},
              {left_hand, shoulder + body.arm() * out},
              {left_upper_leg, ankle + Vec3{0, body.leg(), 0}},
              {left_lower_leg, ankle + Vec3{0, body.shin, 0}},
              {left_foot, ankle},
              {left_toes, ankle + foot.ball}}) {
            joints[on_side(side, joint)].position = place;
        }
    }
    return joints;
}

JointFitter::JointFitter(const Proportions& body) : leg_{body.thigh, body.shin, foot_shape(body.foot)} {
    const BodyJoints rest = t_pose(body);
    for (std::size_t joint = 0; joint < rest.size(); ++joint) {
        offsets_[joint] = rest[joint].position - rest[parent_of(static_cast<BodyJoint>(joint)).value_or(hips)].position;
    }
}

void JointFitter::fit(const Quat& head_turn, const StancePose& stance, const TrackedParts& parts, double floor,
                      BodyPose& pose) const {
    Rigid pelvis = hips_within_reach(stance.hips, parts, floor);
    pelvis.position.y += std::max(hip_clearance(leg_, leg_goal(0, pelvis, stance, parts, floor)),
                                  hip_clearance(leg_, leg_goal(1, pelvis, stance, parts, floor)));
    fit_spine(pose.torso, overridden(pelvis, parts[TrackerRole::waist]), pose.joints);
    pose.floor = floor;
    pose.joints[head] = {pose.torso.position, head_turn};
    for (std::size_t side = 0; side < 2; ++side) {
        fit_arm(side, pose.arms[side], pose.joints);
        put_leg(side, pose_leg(leg_, leg_goal(side, pose.joints[hips], stance, parts, floor)), pose.joints);
    }
}

/// Moves estimated hips to where the tracked knees and feet can be reached from, and keeps them above the floor.
Rigid JointFitter::hips_within_reach(Rigid estimate, const TrackedParts& parts, double floor) const {
    Vec3 pull{0};
    double pulling = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec3 hip = estimate * bone_to(on_side(side, left_upper_leg));
        const TrackedPart& knee = parts[on_side(side, TrackerRole::left_knee)];
        const TrackedPart& foot = parts[on_side(side, TrackerRole::left_foot)];
        const Vec3 to_knee = knee.pose.position - hip;
        const Vec3 to_foot = foot.pose.position - hip;
        pull += knee.presence * (to_knee - to_knee * (leg_.thigh / std::max(glm::length(to_knee), leg_.thigh / 2))) +
                foot.presence * (to_foot - clamp_length(to_foot, 0.995 * (leg_.thigh + leg_.shin)));
        pulling += knee.presence + foot.presence;
    }
    estimate.position += pull / std::max(pulling / 2, 1.0);
    const double lowest_hip = estimate.position.y - std::abs((estimate.orientation * bone_to(right_upper_leg)).y);
    estimate.position.y += std::max(floor + 0.2 * leg_.thigh - lowest_hip, 0.0);
    return estimate;
}

/// The neck and the upper chest go with the torso. Below them the back bows, and drags the hips once it is straight.
void JointFitter::fit_spine(const Rigid& torso, Rigid pelvis, BodyJoints& joints) const {
    joints[neck] = torso * Rigid{-bone_to(head)};
    joints[upper_chest] = joints[neck] * Rigid{-bone_to(neck)};
    const Vec3& top = joints[upper_chest].position;
    const double length = glm::length(bone_to(chest)) + glm::length(bone_to(upper_chest));
    const Vec3 chord = pelvis * bone_to(spine) - top;
    const double span = std::max(soft_reach(glm::length(chord), 0.999 * length, 0.02 * length), 0.3 * length);
    const Vec3 bottom = top + chord * (span / std::max(glm::length(chord), 1e-9));
    pelvis.position = bottom - pelvis.orientation * bone_to(spine);

    const Quat lower = glm::slerp(pelvis.orientation, torso.orientation, 1 / 3.0);
    const Quat upper = glm::slerp(pelvis.orientation, torso.orientation, 2 / 3.0);
    const Limb rest{bottom, bottom + bone_to(chest), bottom + bone_to(chest) + bone_to(upper_chest)};
    const Vec3 middle = solve_two_bone(rest, {top, glm::cross(upper * Vec3{1, 0, 0}, top - bottom)}).limb.middle;
    joints[hips] = pelvis;
    joints[spine] = {bottom, shortest_arc(lower * bone_to(chest), middle - bottom) * lower};
    joints[chest] = {middle, shortest_arc(upper * bone_to(upper_chest), top - middle) * upper};
}

void JointFitter::fit_arm(std::size_t side, const ArmPose& arm, BodyJoints& joints) const {
    const Rigid lowered{.orientation = hanging_from_t_pose(side)};
    // A straight arm's elbow says nothing of its roll, so there the whole arm rolls with the hand.
    const double straight =
        1 - glm::smoothstep(0.35, 0.8, angle_between(arm.upper_arm.orientation, arm.forearm.orientation));
    const Vec3 across_hand = glm::conjugate(arm.forearm.orientation) * arm.hand.orientation * Vec3{1, 0, 0};
    const Rigid rolled = Rigid{.orientation = yawed(-straight * across_hand.z)} * lowered;
    joints[on_side(side, left_upper_arm)] = arm.upper_arm * rolled;
    joints[on_side(side, left_lower_arm)] = arm.forearm * rolled;
    joints[on_side(side, left_hand)] = arm.hand * lowered;

    // The shoulder moves in all three directions, so the collarbone's inner end gives way a little.
    const Rigid& root = joints[upper_chest];
    const Vec3 inner = root.orientation * bone_to(on_side(side, left_shoulder));
    const Vec3 collarbone = root.orientation * bone_to(on_side(side, left_upper_arm));
    const Limb rest{root.position, root.position + inner, root.position + inner + collarbone};
    const Vec3 start = solve_two_bone(rest, {arm.upper_arm.position, inner - collarbone}).limb.middle;
    joints[on_side(side, left_shoulder)] = {start, shortest_arc(collarbone, arm.upper_arm.position - start) *
                                                       root.orientation};
}

LegGoal JointFitter::leg_goal(std::size_t side, const Rigid& pelvis, const StancePose& stance,
                              const TrackedParts& parts, double floor) const {
    const TrackedPart& foot = parts[on_side(side, TrackerRole::left_foot)];
    const TrackedPart& knee = parts[on_side(side, TrackerRole::left_knee)];
    LegGoal goal{pelvis * bone_to(on_side(side, left_upper_leg)), overridden(stance.ankles[side], foot),
                 stance.hinges[side], floor, foot.presence};
    if (knee.presence > 0) {
        // An estimated foot gives way to a knee that is clearly not a shin's length from it.
        const Vec3 to_knee = knee.pose.position - goal.ankle.position;
        const double excess = glm::length(to_knee) - leg_.shin;
        const double share =
            knee.presence * (1 - foot.presence) * glm::smoothstep(0.04, 0.16, std::abs(excess) / leg_.shin);
        const Vec3 shift = to_knee * (share * excess / std::max(glm::length(to_knee), leg_.shin / 2));
        goal.ankle.position += Vec3{shift.x, std::max(shift.y, 0.0), shift.z};

        // The tracker's turn decides for a leg that is too straight for its place to tell, or would bend backward.
        const Vec3 line = (goal.ankle.position - goal.hip) / (leg_.thigh + leg_.shin);
        const Vec3 by_place = glm::cross(line, knee.pose.position - goal.hip);
        const Vec3 by_turn = knee.pose.orientation * Vec3{1, 0, 0};
        const Vec3 hinge = by_place + (0.03 + 2 * std::max(-glm::dot(by_place, by_turn), 0.0)) * by_turn;
        goal.hinge = glm::mix(goal.hinge, hinge / std::max(glm::length(hinge), 1e-9), knee.presence);
    }
    return goal;
}

} // namespace marionette
