#include "ik/retarget/fitted_figure.hpp"

#include "ik/body/elbow.hpp"
#include "ik/body/heading.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/skeleton/rotation.hpp"

#include <marionette/two_bone.hpp>

namespace marionette {
using namespace ik;
namespace {

constexpr Vec3 up{0, 1, 0};

struct BentLimb {
    Vec3 middle;
    Vec3 tip;
    std::array<Quat, 2> frames;
};

/// Two-bone IK for an arm, with a frame for each bone.
BentLimb bend(const Vec3& root, const std::array<double, 2>& lengths, const Vec3& target, const Vec3& pole) {
    const Limb hanging{root, root - lengths[0] * up, root - (lengths[0] + lengths[1]) * up};
    const Limb limb = solve_two_bone(hanging, {target, pole}).limb;
    const Vec3 hinge = glm::cross(pole, target - root);
    return {limb.middle,
            limb.tip,
            {frame_from_y_and_x(root - limb.middle, hinge), frame_from_y_and_x(limb.middle - limb.tip, hinge)}};
}

/// The rotation after `done` of `count` even bends from `from` to `to`.
Quat spread_rotation(const Quat& from, const Quat& to, std::size_t done, std::size_t count) {
    return done == count ? to
           : done == 0   ? from
                         : glm::slerp(from, to, static_cast<double>(done) / static_cast<double>(count));
}

} // namespace

void Retarget::Fitted::step(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers,
                            double seconds) {
    const Vec3& pivot = body.joints[BodyJoint::head].position;
    if (glm::distance(pivot, body.torso.position) < 1e-6 && pivot != body.joints[BodyJoint::hips].position) {
        pose(head.orientation, body, fingers, seconds);
        return;
    }
    BodyPose whole = body;
    const Observation seen{{body.torso.position, head.orientation}, {body.arms[0].hand, body.arms[1].hand}};
    joint_fitter_.fit(head.orientation, stance_.step(seen, body.floor, Vec3(0), seconds), {}, body.floor, whole);
    pose(head.orientation, whole, fingers, seconds);
}

void Retarget::Fitted::pose(const Quat& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers,
                            double seconds) {
    pose_spine(body);
    if (!legs_.empty()) {
        bring_hips_to_wearers(body);
    }
    lift_off_floor(body.floor);
    if (!stretches_) {
        lean_to_reach(body);
    }
    for (std::size_t i = 0; i < neck_.size(); ++i) {
        set_transform(neck_[i], position_under(parent_drivers_[neck_[i]], neck_[i]),
                      spread_rotation(body.torso.orientation, head, i + 1, neck_.size()));
    }
    for (std::size_t side = 0; side < 2; ++side) {
        pose_collarbone(side, body.arms[side]);
        pose_arm(side, body.arms[side], fingers[side], seconds);
        if (!legs_.empty()) {
            pose_leg(side, body);
        }
    }
}

void Retarget::Fitted::set_transform(int joint, const Vec3& to, const Quat& turn, double scale) {
    turns_[joint] = turn;
    transforms_[joint] = scale * glm::mat3_cast(turn);
    transforms_[joint][3] = glm::dvec4(to - turn * (scale * rest_positions_[joint]), 1);
}

/// Rotates a bone from its rest frame to its posed frame, and scales it along its length and across it.
void Retarget::Fitted::set_bone(int joint, const Vec3& to, const Quat& posed, const Quat& resting, double stretch,
                                double girth) {
    glm::dmat3 axes = glm::mat3_cast(posed);
    axes[0] *= girth;
    axes[1] *= stretch;
    axes[2] *= girth;
    axes = axes * glm::mat3_cast(glm::conjugate(resting));
    turns_[joint] = posed * glm::conjugate(resting);
    transforms_[joint] = axes;
    transforms_[joint][3] = glm::dvec4(to - axes * rest_positions_[joint], 1);
}

/// Places the chest under the wearer's shoulders, and curves the spine down to the turn of their hips.
void Retarget::Fitted::pose_spine(const BodyPose& body) {
    const Quat& hips = body.joints[BodyJoint::hips].orientation;
    Vec3 resting = rest_between(arms_[0].limb.joints[0], arms_[1].limb.joints[0]);
    Vec3 posed = body.torso * Vec3{0, -shoulder_drop - shoulder_deficit_, 0};
    for (std::size_t i = spine_.size(); i-- > 0;) {
        const Quat turn = spine_.size() == 1 ? body.torso.orientation
                                             : spread_rotation(hips, body.torso.orientation, i, spine_.size() - 1);
        posed += turn * (rest_positions_[spine_[i]] - resting);
        resting = rest_positions_[spine_[i]];
        set_transform(spine_[i], posed, turn);
    }
}

/// Swings the back under the chest. Its length is fixed, so the shoulders then give a little, which keeps the knees
/// bent as the wearer's are.
void Retarget::Fitted::bring_hips_to_wearers(const BodyPose& body) {
    constexpr double most_shift_m = 0.05;
    constexpr double lowest_hips_m = 0.1;
    const auto hips = [&] {
        return Vec3(transforms_[spine_.front()] *
                    glm::dvec4(rest_between(legs_[0].limb.joints[0], legs_[1].limb.joints[0]), 1));
    };
    const Vec3 wanted = body.joints[BodyJoint::hips] * Vec3{0, extra_hip_height_, 0};
    const Vec3 chest = position_under(spine_.back(), spine_.back());
    const double leverage = glm::smoothstep(0.1, 0.2, glm::distance(chest, hips()));
    const Quat swing = shortest_arc(hips() - chest, glm::mix(hips(), wanted, leverage) - chest);
    for (std::size_t i = 0; i + 1 < spine_.size(); ++i) {
        set_transform(spine_[i], chest + swing * (position_under(spine_[i], spine_[i]) - chest),
                      swing * turns_[spine_[i]]);
    }
    Vec3 shift = clamp_length(wanted - hips(), most_shift_m);
    shift.y = std::max(shift.y, body.floor + lowest_hips_m - hips().y);
    shift_spine(shift);
    shift_spine(up * std::max(hip_clearance(legs_[0].shape, leg_goal(0, body)),
                              hip_clearance(legs_[1].shape, leg_goal(1, body))));
}

/// A back that is longer than the wearer's, or has no legs to hold it up, would go through the floor as they lie down.
/// So would a trunk that is bulkier than theirs.
void Retarget::Fitted::lift_off_floor(double floor) {
    constexpr double lowest_back_m = 0.07;
    constexpr double give_m = 0.06; // Clothes and flesh flatten.
    double lift = 0;
    for (const int joint : spine_) {
        // Some rigs have the root of the spine at the knees or on the floor, where there is no flesh.
        if (legs_.empty() ? rest_positions_[joint].y > 0
                          : rest_positions_[joint].y >= rest_positions_[legs_[0].limb.joints[0]].y) {
            const Vec3 down = glm::conjugate(turns_[joint]) * -up;
            const double flesh = std::hypot(down.x * trunk_reach_.x, down.z * trunk_reach_[down.z < 0 ? 1 : 2]);
            lift = std::max(lift, floor + std::max(lowest_back_m, flesh - give_m) - position_under(joint, joint).y);
        }
    }
    shift_spine(up * lift);
}

void Retarget::Fitted::shift_spine(const Vec3& shift) {
    for (const int joint : spine_) {
        transforms_[joint][3] += glm::dvec4(shift, 0);
    }
}

Vec3 Retarget::Fitted::wrist_for(std::size_t side, const ArmPose& arm) const {
    return arm.hand * (as_right(side, Rigid{grip_in_hand(wearer_)}).position - arms_[side].palm_in_hand);
}

double Retarget::Fitted::reach_of(std::size_t side) const {
    const FittedArm& arm = arms_[side];
    return 0.999 * arm.stretch * (arm.limb.lengths[0] + arm.limb.lengths[1]);
}

/// Moves the trunk toward wrists that the arms and the collarbones cannot reach.
void Retarget::Fitted::lean_to_reach(const BodyPose& body) {
    constexpr double most_lean_m = 0.1;
    constexpr int rounds = 4;
    Vec3 lean{0};
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t side = 0; side < 2; ++side) {
            pose_collarbone(side, body.arms[side]);
            const int shoulder = arms_[side].limb.joints[0];
            const Vec3 line = wrist_for(side, body.arms[side]) - position_under(parent_drivers_[shoulder], shoulder);
            const Vec3 further = clamp_length(lean + line - clamp_length(line, reach_of(side)), most_lean_m);
            shift_spine(further - lean);
            lean = further;
        }
        if (lean == Vec3(0)) {
            return;
        }
    }
}

/// It turns as the wearer's does. Without stretch, it also turns toward a wrist that the arm cannot reach.
void Retarget::Fitted::pose_collarbone(std::size_t side, const ArmPose& arm) {
    constexpr double most_reaching_rad = glm::radians(30.0);
    const FittedArm& own = arms_[side];
    if (own.collarbone == no_joint) {
        return;
    }
    const Vec3 root = position_under(spine_.back(), own.collarbone);
    Quat turn = arm.collarbone.orientation;
    const Vec3 bone = turn * (rest_positions_[own.limb.joints[0]] - rest_positions_[own.collarbone]);
    const Vec3 line = wrist_for(side, arm) - root;
    const double product = glm::length(bone) * glm::length(line);
    if (!stretches_ && glm::distance(bone, line) > reach_of(side) && product > 0) {
        const double cosine =
            (glm::dot(bone, bone) + glm::dot(line, line) - reach_of(side) * reach_of(side)) / (2 * product);
        const Quat whole = shortest_arc(bone, line);
        const double needed = glm::angle(whole) - std::acos(std::clamp(cosine, -1.0, 1.0));
        turn = glm::angleAxis(std::min(needed, most_reaching_rad), glm::axis(whole)) * turn;
    }
    set_transform(own.collarbone, root, turn);
}

void Retarget::Fitted::pose_arm(std::size_t side, const ArmPose& arm, const FingerTurns& fingers, double seconds) {
    FittedArm& own = arms_[side];
    const auto [shoulder_joint, elbow_joint, wrist_joint] = own.limb.joints;
    const Vec3 wrist = wrist_for(side, arm);
    const std::array lengths{own.stretch * own.limb.lengths[0], own.stretch * own.limb.lengths[1]};

    // With stretch, move the shoulder if the arm cannot reach or fold far enough, so that the palm stays on the grip.
    Vec3 shoulder = position_under(parent_drivers_[shoulder_joint], shoulder_joint);
    if (const double span = glm::distance(shoulder, wrist); stretches_ && span > 0) {
        const double longest = reach_of(side);
        const double shortest = std::min(std::abs(lengths[0] - lengths[1]) + 0.1 * longest, longest);
        shoulder = wrist + (shoulder - wrist) * (std::clamp(span, shortest, longest) / span);
    }
    const Vec3 wearers_line = arm.hand.position - arm.upper_arm.position;
    const Vec3 pole = shortest_arc(wearers_line, wrist - shoulder) *
                      glm::cross(wearers_line, arm.forearm.orientation * Vec3{1, 0, 0});
    const BentLimb bent = bend(shoulder, lengths, wrist, pole);

    set_bone(shoulder_joint, shoulder, bent.frames[0], own.limb.frames[0], own.stretch, own.girths[0]);
    const double roll = own.twist.step(hand_roll(as_right(side, Rigid{.orientation = bent.frames[1]}).orientation,
                                                 as_right(side, arm.hand).orientation),
                                       seconds);
    for (const auto& [joint, fraction] : own.twist_joints) {
        const Quat rolled = bent.frames[1] * glm::angleAxis((side == 0 ? -fraction : fraction) * roll, up);
        set_bone(elbow_joint, bent.middle, rolled, own.limb.frames[1], own.stretch, own.girths[1]);
        turns_[joint] = turns_[elbow_joint];
        transforms_[joint] = transforms_[elbow_joint]; // The elbow comes last, so it ends with its own roll.
    }
    pose_hand(side, {bent.tip, arm.hand.orientation}, fingers);
    own.drawn = {shoulder, bent.middle, bent.tip, bent.tip + arm.hand.orientation * own.palm_in_hand};
}

void Retarget::Fitted::pose_hand(std::size_t side, const Rigid& wrist, const FingerTurns& fingers) {
    const FittedArm& own = arms_[side];
    const Quat hand_from_rest = glm::conjugate(own.limb.frames[2]);
    set_transform(own.limb.joints[2], wrist.position, wrist.orientation * hand_from_rest, own.hand_scale);
    if (own.fingers.empty()) {
        return;
    }
    const FingerTurns turns = own.hand.turns_from_rest(fingers);
    for (const auto& [joint, digit, bone] : own.fingers) {
        const Quat turn = as_right(side, Rigid{.orientation = turns[digit][bone]}).orientation;
        set_transform(joint, position_under(parent_drivers_[joint], joint), wrist.orientation * turn * hand_from_rest,
                      own.hand_scale);
    }
}

/// Its foot takes the wearer's foothold, so it is still while theirs is, and rolls over its own heel and ball.
LegGoal Retarget::Fitted::leg_goal(std::size_t side, const BodyPose& body) const {
    const int hip_joint = legs_[side].limb.joints[0];
    Foothold hold = foothold_of(body.joints[on_side(side, BodyJoint::left_foot)], wearers_foot_);
    // Wider hips need a wider stance, or the legs would meet.
    const double wider = std::max(std::abs(rest_positions_[hip_joint].x) - wearer_.hip_width / 2, 0.0);
    hold.place += yawed(hold.yaw) * Vec3{sign_of_side(side) * wider, 0, 0};
    const Vec3 hinge = body.joints[on_side(side, BodyJoint::left_upper_leg)].orientation * Vec3{1, 0, 0};
    return {position_under(parent_drivers_[hip_joint], hip_joint), ankle_of(hold, legs_[side].shape.foot), hinge,
            body.floor};
}

void Retarget::Fitted::pose_leg(std::size_t side, const BodyPose& body) {
    const FittedLeg& leg = legs_[side];
    const auto [hip_joint, knee_joint, ankle_joint] = leg.limb.joints;
    const LegPose posed = ik::pose_leg(leg.shape, leg_goal(side, body));
    set_transform(hip_joint, posed.thigh.position, posed.thigh.orientation * glm::conjugate(leg.limb.frames[0]));
    set_transform(knee_joint, posed.shin.position, posed.shin.orientation * glm::conjugate(leg.limb.frames[1]));
    set_transform(ankle_joint, posed.foot.position, posed.foot.orientation);
    if (leg.toes != no_joint) {
        set_transform(leg.toes, posed.toes.position, posed.toes.orientation);
    }
}

} // namespace marionette
