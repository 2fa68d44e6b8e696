#include "engine/input/bare_hand.hpp"

#include "ik/body/fingers.hpp"
#include "ik/body/sides.hpp"

#include <marionette/body.hpp>

#include <algorithm>
#include <cmath>

namespace marionette::inline input {
namespace {

constexpr double pinch_begins_m = 0.02; // Between the centres of the two tips, which touch at about 0.015.
constexpr double pinch_ends_m = 0.035;
constexpr Vec3 forward{0, 0, -1};

/// Of a right hand, in the frame of its wrist: the fingers along -Z, the back up, and the thumb toward -X.
struct Finger {
    std::size_t first_joint;
    Vec3 base;
    Vec3 knuckle;
    std::array<double, 3> bones;
};

constexpr std::array<Finger, 4> fingers{{
    {hand_joint::index, {-0.012, 0, -0.025}, {-0.024, 0, -0.088}, {0.040, 0.024, 0.020}},
    {hand_joint::middle, {-0.002, 0, -0.025}, {-0.003, 0, -0.090}, {0.044, 0.028, 0.021}},
    {hand_joint::ring, {0.008, 0, -0.025}, {0.016, 0, -0.084}, {0.040, 0.026, 0.021}},
    {hand_joint::little, {0.017, 0, -0.024}, {0.034, 0, -0.075}, {0.031, 0.020, 0.019}},
}};
constexpr Vec3 thumb_base{-0.024, -0.014, -0.024};
constexpr std::array<double, 3> thumb_bones{0.042, 0.032, 0.025};

Vec3 on_side(std::size_t side, const Vec3& on_right) {
    return {side == left ? -on_right.x : on_right.x, on_right.y, on_right.z};
}

/// A grip's +Y runs to the wrist, and its +X out of the back of a right hand, or the palm of a left.
Rigid grip_from_wrist(std::size_t side) {
    const Vec3 back = on_side(side, {1, 0, 0});
    const Vec3 to_wrist{0, 1, 0};
    return {on_side(side, wrist_in_right_grip), glm::quat_cast(glm::dmat3(glm::cross(back, to_wrist), back, to_wrist))};
}

/// The four joints of three bones from `start`, each bent by `bend` toward the last one's -Y.
std::array<Rigid, 4> curled(const Rigid& start, const std::array<double, 3>& bones, double bend) {
    std::array<Rigid, 4> joints{start};
    for (std::size_t i = 0; i < bones.size(); ++i) {
        const double turn = i + 1 < bones.size() ? -bend : 0;
        joints[i + 1] = joints[i] * Rigid{forward * bones[i], glm::angleAxis(turn, Vec3{1, 0, 0})};
    }
    return joints;
}

/// Bends until it spans the distance, then turns about its base to the tip.
std::array<Rigid, 4> thumb_reaching(const Vec3& tip) {
    const Vec3 reach = tip - thumb_base;
    double least = 0;
    double most = 1.5;
    for (int halving = 0; halving < 24; ++halving) {
        const double bend = (least + most) / 2;
        (glm::length(curled({}, thumb_bones, bend).back().position) > glm::length(reach) ? least : most) = bend;
    }
    const Quat nail_outward = glm::angleAxis(glm::radians(100.0), Vec3{0, 0, 1});
    const Vec3 chord = nail_outward * curled({}, thumb_bones, least).back().position;
    return curled({thumb_base, Quat(glm::normalize(chord), glm::normalize(reach)) * nail_outward}, thumb_bones, least);
}

HandJoints right_hand_in_wrist(double pinch) {
    HandJoints joints;
    for (const Finger& finger : fingers) {
        const double bend = finger.first_joint == hand_joint::index ? glm::mix(0.2, 0.75, pinch) : 0.2;
        joints[finger.first_joint] = {finger.base, Quat(forward, glm::normalize(finger.knuckle - finger.base))};
        const std::array bones = curled({finger.knuckle, glm::angleAxis(-bend, Vec3{1, 0, 0})}, finger.bones, bend);
        std::copy(bones.begin(), bones.end(), &joints[finger.first_joint + 1]);
    }
    joints[hand_joint::palm].position = glm::mix(fingers[1].base, fingers[1].knuckle, 0.5);
    const Vec3 open{-0.070, -0.040, -0.100};
    const Vec3 touching = joints[hand_joint::index_tip].position + Vec3{-0.006, -0.006, 0.010};
    const std::array thumb = thumb_reaching(glm::mix(open, touching, pinch));
    std::copy(thumb.begin(), thumb.end(), &joints[hand_joint::thumb]);
    return joints;
}

HandJoints right_hand_curled(const FingerTurns& turns) {
    HandJoints joints = right_hand_in_wrist(0);
    const auto curl = [&](std::size_t digit, std::size_t first, const std::array<double, 3>& bones) {
        Rigid joint{joints[first].position};
        for (std::size_t bone = 0; bone < bones.size(); ++bone) {
            joint.orientation *= joint_from_hand * turns[digit][bone] * glm::conjugate(joint_from_hand);
            joints[first + bone] = joint;
            joints[first + bone + 1] = joint = joint * Rigid{forward * bones[bone]};
        }
    };
    curl(0, hand_joint::thumb, thumb_bones);
    for (std::size_t finger = 0; finger < fingers.size(); ++finger) {
        curl(finger + 1, fingers[finger].first_joint + 1, fingers[finger].bones);
    }
    return joints;
}

HandJoints placed(std::size_t side, const Rigid& wrist, HandJoints right_joints) {
    for (Rigid& joint : right_joints) {
        joint = wrist * ik::as_right(side, joint);
    }
    return right_joints;
}

float share_of(double value, double none, double all) {
    return static_cast<float>(std::clamp((value - none) / (all - none), 0.0, 1.0));
}

double pinch_gap(const HandJoints& joints) {
    return glm::distance(joints[hand_joint::thumb_tip].position, joints[hand_joint::index_tip].position);
}

} // namespace

Rigid grip_of(std::size_t side, const HandJoints& joints) {
    return Rigid{joints[hand_joint::wrist].position, joints[hand_joint::palm].orientation} *
           inverse(grip_from_wrist(side));
}

bool is_grip_of(std::size_t side, const HandJoints& joints, const Rigid& grip) {
    constexpr double rounding_m = 1e-4;
    return glm::distance(grip_of(side, joints).position, grip.position) < rounding_m;
}

Rigid aim_of(std::size_t side, const HandJoints& joints, const Rigid& head) {
    const Vec3 shoulder = head * on_side(side, {0.18, 0, 0.08}) - Vec3{0, 0.2, 0};
    const Vec3 knuckle = joints[hand_joint::index + 1].position;
    const Vec3 sight = knuckle - shoulder;
    const double heading = std::atan2(-sight.x, -sight.z);
    const double rise = std::atan2(sight.y, std::hypot(sight.x, sight.z));
    return {knuckle, glm::angleAxis(heading, Vec3{0, 1, 0}) * glm::angleAxis(rise, Vec3{1, 0, 0})};
}

bool is_pinching(const HandJoints& joints, bool was_pinching) {
    return pinch_gap(joints) < (was_pinching ? pinch_ends_m : pinch_begins_m);
}

HandJoints pose_bare_hand(std::size_t side, const Rigid& grip, double pinch) {
    return placed(side, grip * grip_from_wrist(side), right_hand_in_wrist(pinch));
}

float pinch_strength(const HandJoints& joints) {
    return share_of(pinch_gap(joints), 0.075, 0.015);
}

float grasp_strength(const HandJoints& joints) {
    constexpr std::size_t middle_tip = hand_joint::middle + 4;
    return share_of(glm::distance(joints[middle_tip].position, joints[hand_joint::palm].position), 0.1, 0.05);
}

HandJoints pose_holding_hand(std::size_t side, const Rigid& grip, const Rigid& palm, const Buttons& buttons) {
    const Rigid hand = hand_from_palm(ik::as_right(side, inverse(grip) * palm));
    const Rigid wrist = grip * ik::as_right(side, hand * Rigid{.orientation = glm::conjugate(joint_from_hand)});
    return placed(side, wrist,
                  right_hand_curled(ik::curl_round_handle(buttons.trigger, buttons.squeeze, hand.orientation)));
}

void make_bare(std::size_t side, ControllerState& hand) {
    if (hand.tracked) {
        hand.joints = pose_bare_hand(side, hand.grip, std::max(hand.buttons.trigger, hand.buttons.squeeze));
    }
    hand.tracked = hand.is_held = false;
    hand.buttons = {};
}

} // namespace marionette::inline input
