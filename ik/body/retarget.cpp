#include "ik/body/fitted_figure.hpp"

#include "ik/body/elbow.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/body/tracking.hpp"
#include "ik/skeleton/rotation.hpp"

#include <marionette/two_bone.hpp>

#include <stdexcept>

namespace marionette {
using namespace ik;
namespace {

constexpr Vec3 up{0, 1, 0};

struct BentLimb {
    Vec3 middle;
    Vec3 tip;
    std::array<Quat, 2> frames;
};

/// Two-bone IK, with a frame for each bone. `hinge_sign` is 1 if `pole` is toward the frames' +Z, as for an elbow.
BentLimb bend(const Vec3& root, const std::array<double, 2>& lengths, const Vec3& target, const Vec3& pole,
              double hinge_sign) {
    const Limb hanging{root, root - lengths[0] * up, root - (lengths[0] + lengths[1]) * up};
    const Limb limb = solve_two_bone(hanging, {target, pole}).limb;
    const Vec3 across_plane = glm::cross(pole, target - root);
    const Vec3 hinge =
        hinge_sign * (glm::length(across_plane) > 1e-9 ? glm::normalize(across_plane) : any_perpendicular(pole));
    const auto frame = [&](const Vec3& top, const Vec3& bottom) {
        const Vec3 y = glm::normalize(top - bottom);
        return glm::normalize(glm::quat_cast(glm::dmat3(hinge, y, glm::cross(hinge, y))));
    };
    return {limb.middle, limb.tip, {frame(root, limb.middle), frame(limb.middle, limb.tip)}};
}

/// Rotates a bone from its rest frame to its posed frame, and stretches it along its length.
glm::dmat3 bone_transform(const Quat& posed, const Quat& resting, double stretch = 1) {
    glm::dmat3 axes = glm::mat3_cast(posed);
    axes[1] *= stretch;
    return axes * glm::mat3_cast(glm::conjugate(resting));
}

/// The rotation of joint `index` when `count` joints bend evenly from `from` to `to`. The last gets `to` exactly.
Quat spread_rotation(const Quat& from, const Quat& to, std::size_t index, std::size_t count) {
    return index + 1 == count ? to : glm::slerp(from, to, static_cast<double>(index + 1) / static_cast<double>(count));
}

} // namespace

void Retarget::Fitted::step(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers,
                            double seconds) {
    pose_spine(body.torso, head.orientation);
    for (std::size_t side = 0; side < 2; ++side) {
        pose_arm(side, body.arms[side], fingers[side], seconds);
    }
    if (!legs_.empty()) {
        pose_legs(body.torso, seconds);
    }
}

void Retarget::Fitted::set_transform(int joint, const Vec3& to, const glm::dmat3& turn) {
    transforms_[joint] = turn;
    transforms_[joint][3] = glm::dvec4(to - turn * rest_positions_[joint], 1);
}

/// Places the chest under the wearer's shoulders, and curves the spine down to hips that lean less.
void Retarget::Fitted::pose_spine(const Rigid& torso, const Quat& head) {
    const Quat hips = glm::slerp(levelled(torso.orientation), torso.orientation, 0.6);
    Vec3 resting = (rest_positions_[arms_[0].limb.joints[0]] + rest_positions_[arms_[1].limb.joints[0]]) / 2.0;
    Vec3 posed = torso * Vec3{0, -shoulder_drop - shoulder_deficit_, 0};
    for (std::size_t i = spine_.size(); i-- > 0;) {
        const Quat turn = spread_rotation(hips, torso.orientation, i, spine_.size());
        posed += turn * (rest_positions_[spine_[i]] - resting);
        resting = rest_positions_[spine_[i]];
        set_transform(spine_[i], posed, glm::mat3_cast(turn));
    }
    for (std::size_t i = 0; i < neck_.size(); ++i) {
        const Quat turn = spread_rotation(torso.orientation, head, i, neck_.size());
        set_transform(neck_[i], position_under(parent_drivers_[neck_[i]], neck_[i]), glm::mat3_cast(turn));
    }
}

void Retarget::Fitted::pose_arm(std::size_t side, const ArmPose& arm, const FingerTurns& fingers, double seconds) {
    FittedArm& own = arms_[side];
    const auto [shoulder_joint, elbow_joint, wrist_joint] = own.limb.joints;
    const Vec3 palm = arm.hand * as_right(side, Rigid{grip_in_hand(wearer_)}).position;
    const Vec3 wrist = palm - arm.hand.orientation * own.palm_in_hand;
    const std::array lengths{own.stretch * own.limb.lengths[0], own.stretch * own.limb.lengths[1]};

    if (own.collarbone != no_joint) {
        set_transform(own.collarbone, position_under(spine_.back(), own.collarbone),
                      glm::mat3_cast(arm.collarbone.orientation));
    }
    // Move the shoulder if the arm cannot reach or fold far enough, so that the palm always stays on the grip.
    Vec3 shoulder = position_under(parent_drivers_[shoulder_joint], shoulder_joint);
    if (const double span = glm::distance(shoulder, wrist); span > 0) {
        const double longest = 0.999 * (lengths[0] + lengths[1]);
        const double shortest = std::min(std::abs(lengths[0] - lengths[1]) + 0.1 * longest, longest);
        shoulder = wrist + (shoulder - wrist) * (std::clamp(span, shortest, longest) / span);
    }
    const Vec3 wearers_line = arm.hand.position - arm.upper_arm.position;
    const Vec3 pole = shortest_arc(wearers_line, wrist - shoulder) *
                      glm::cross(wearers_line, arm.forearm.orientation * Vec3{1, 0, 0});
    const BentLimb bent = bend(shoulder, lengths, wrist, pole, 1);

    set_transform(shoulder_joint, shoulder, bone_transform(bent.frames[0], own.limb.frames[0], own.stretch));
    const double roll = own.twist.step(hand_roll(as_right(side, Rigid{.orientation = bent.frames[1]}).orientation,
                                                 as_right(side, arm.hand).orientation),
                                       seconds);
    for (const auto& [joint, fraction] : own.twist_joints) {
        const Quat rolled = bent.frames[1] * glm::angleAxis((side == 0 ? -fraction : fraction) * roll, up);
        set_transform(elbow_joint, bent.middle, bone_transform(rolled, own.limb.frames[1], own.stretch));
        transforms_[joint] = transforms_[elbow_joint]; // The elbow comes last, so it ends with its own roll.
    }
    set_transform(wrist_joint, bent.tip, bone_transform(arm.hand.orientation, own.limb.frames[2]));
    for (const FingerBone& finger : own.fingers) {
        const bool thumb_base = finger.digit == 0 && finger.bone == 0;
        const double curl = -twist_angle(fingers[finger.digit][thumb_base ? 1 : finger.bone], {0, 0, 1});
        const int above = parent_drivers_[finger.joint];
        set_transform(finger.joint, position_under(above, finger.joint),
                      glm::dmat3(transforms_[above]) * glm::mat3_cast(glm::angleAxis(curl, finger.axis)));
    }
    own.drawn = {shoulder, bent.middle, bent.tip, bent.tip + arm.hand.orientation * own.palm_in_hand};
}

void Retarget::Fitted::pose_legs(const Rigid& torso, double seconds) {
    const int hips = spine_.front();
    const Quat facing = levelled(torso.orientation);
    const Vec3 posed_hips = position_under(hips, hips);
    // As the hips drop, the feet move ahead of them, as in a squat or on a chair.
    const double drop = std::clamp(rest_positions_[hips].y - posed_hips.y, 0.0, 0.5);
    const Vec3 over = glm::mix(posed_hips - facing * Vec3{0, 0, rest_positions_[hips].z}, torso.position, 0.4);
    std::array<Rigid, 2> foot_targets;
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec3& ankle = rest_positions_[legs_[side].joints[2]];
        const double aside = std::clamp(std::abs(ankle.x), 0.08, 0.3) * (side == 0 ? -1 : 1);
        foot_targets[side] = {across(over, up) + facing * Vec3{aside, 0, ankle.z - 0.3 * drop}, facing};
    }
    const std::array<Rigid, 2>& feet = footwork_.step(foot_targets, seconds);
    for (std::size_t side = 0; side < 2; ++side) {
        const Limb& leg = legs_[side];
        const Vec3 hip = position_under(parent_drivers_[leg.joints[0]], leg.joints[0]);
        const Vec3 ankle = feet[side].position + rest_positions_[leg.joints[2]].y * up;
        const Vec3 knee_pole = feet[side].orientation * Vec3{side == 0 ? -0.15 : 0.15, 0.3, -1};
        // Stretch the leg a little rather than drag its foot.
        const double stretch = std::clamp(glm::distance(hip, ankle) / (leg.lengths[0] + leg.lengths[1]), 1.0, 1.06);
        const BentLimb bent = bend(hip, {stretch * leg.lengths[0], stretch * leg.lengths[1]}, ankle, knee_pole, -1);
        set_transform(leg.joints[0], hip, bone_transform(bent.frames[0], leg.frames[0], stretch));
        set_transform(leg.joints[1], bent.middle, bone_transform(bent.frames[1], leg.frames[1], stretch));
        set_transform(leg.joints[2], bent.tip, glm::mat3_cast(feet[side].orientation));
    }
}

Retarget::Retarget(const Skeleton& skeleton, const RestingFigure& figure, const Proportions& wearer) {
    if (std::ssize(figure.places) != skeleton.size()) {
        throw std::invalid_argument("the figure needs a place for each joint");
    }
    for (const auto& [name, joint] : figure.bones) {
        if (joint < 0 || joint >= skeleton.size()) {
            throw std::invalid_argument("the bone " + name + " is no joint of the skeleton");
        }
    }
    if (const std::vector<std::string> missing = missing_bones(skeleton, figure.bones); !missing.empty()) {
        throw std::invalid_argument("the figure lacks the bone " + missing.front());
    }
    fitted_ = std::make_unique<Fitted>(skeleton, figure, wearer);
}

Retarget::Retarget(Retarget&&) noexcept = default;
Retarget& Retarget::operator=(Retarget&&) noexcept = default;
Retarget::~Retarget() = default;

void Retarget::step(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers,
                    double seconds) {
    if (is_finite(head)) {
        fitted_->step(head, body, fingers, usable_step(seconds));
    }
}

glm::dmat4 Retarget::world_from_rest(int joint) const {
    return fitted_->world_from_rest(joint);
}

const ArmJoints& Retarget::arm(std::size_t side) const {
    return fitted_->arm(side);
}

} // namespace marionette
