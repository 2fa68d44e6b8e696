#include "ik/retarget/fitted_figure.hpp"

#include "ik/body/fingers.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/retarget/humanoid.hpp"
#include "ik/skeleton/rotation.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace marionette {
using namespace ik;
namespace {

constexpr double knuckles_from_wrist_m = 0.088; // In the hand that `wrist_in_grip` is for.

/// The path from `top` down to `bottom`, excluding `top`.
std::vector<int> path_below(const Skeleton& skeleton, int top, int bottom) {
    std::vector<int> path;
    for (int joint = bottom; joint > top; joint = skeleton[joint].parent) {
        path.insert(path.begin(), joint);
    }
    return path;
}

std::optional<int> find(const BoneMap& bones, const std::string& name) {
    const auto bone = bones.find(name);
    return bone == bones.end() ? std::nullopt : std::optional(bone->second);
}

/// A frame with +Y along `y`, and +Z as near to `z` as possible.
Quat frame_along(const Vec3& y, const Vec3& z) {
    const Quat swing = shortest_arc({0, 1, 0}, y);
    const Vec3 axis = swing * Vec3{0, 1, 0};
    return glm::angleAxis(angle_about(axis, swing * Vec3{0, 0, 1}, z), axis) * swing;
}

/// The scale at which the figure has the wearer's arms and shoulders, if there is one. It is then their own skeleton.
std::optional<double> scale_if_built_like(const Proportions& wearer, const RestingFigure& figure) {
    const Proportions own = proportions_for(profile_of(figure, 1), 0);
    const double scale = wearer.arm() / own.arm();
    const bool is_alike = std::abs(scale * own.forearm / wearer.forearm - 1) < 0.005 &&
                          std::abs(scale * own.shoulder_width / wearer.shoulder_width - 1) < 0.03;
    return is_alike ? std::optional(scale) : std::nullopt;
}

} // namespace

Retarget::Fitted::Fitted(const Skeleton& skeleton, const RestingFigure& figure, const Proportions& wearer,
                         const RetargetOptions& options)
    : wearer_(wearer), wearers_foot_(foot_shape(wearer.foot)), stretches_(options.stretch), stance_(wearer, false),
      joint_fitter_(wearer), transforms_(skeleton.size(), glm::dmat4(1)), turns_(skeleton.size(), Quat{1, 0, 0, 0}) {
    scale_to_wearer(figure);
    const BoneMap& bones = figure.bones;
    const int hips = bones.at("hips");
    const int chest = std::max(hips, common_ancestor(skeleton, bones.at("leftUpperArm"), bones.at("rightUpperArm")));
    spine_ = path_below(skeleton, hips, chest);
    spine_.insert(spine_.begin(), hips);
    neck_ = path_below(skeleton, chest, bones.at("head"));
    for (std::size_t side = 0; side < 2; ++side) {
        fit_arm(skeleton, figure, side);
        if (has_legs(bones)) {
            fit_leg(skeleton, bones, side);
        }
    }
    if (!legs_.empty()) {
        const LegShape& leg = legs_.front().shape;
        extra_hip_height_ = leg.foot.ankle_height + leg.thigh + leg.shin - wearers_foot_.ankle_height - wearer.leg();
    }
    choose_drivers(skeleton);
    fit_local_joints(skeleton, figure.upright);
}

void Retarget::Fitted::scale_to_wearer(const RestingFigure& figure) {
    const Vec3 left = figure.places[figure.bones.at("leftUpperArm")];
    const Vec3 right = figure.places[figure.bones.at("rightUpperArm")];
    const Vec3 middle = (left + right) / 2.0;
    const double shoulder_height = wearer_.eye_height + neck_in_head.y - shoulder_drop;
    const bool stands = has_legs(figure.bones) && middle.y > figure.floor;
    const double soles = figure.floor - (stands ? leg_slack(figure) : 0);
    double scale = stands ? shoulder_height / (middle.y - soles) : wearer_.shoulder_width / glm::distance(left, right);
    if (const std::optional<double> own = scale_if_built_like(wearer_, figure);
        own && std::abs(*own / scale - 1) < 0.1) {
        scale = *own;
    } else if (stands && figure.top) {
        constexpr double eyes_up_the_head = 0.4;
        constexpr double max_above_the_wearers_m = 0.06;
        const double eyes = glm::mix(figure.places[figure.bones.at("head")].y, *figure.top, eyes_up_the_head) - soles;
        const double fraction = std::clamp((wearer_.eye_height + max_above_the_wearers_m) / (scale * eyes), 0.6, 1.0);
        scale *= fraction;
        shoulder_deficit_ = shoulder_height * (1 - fraction);
    }
    const Vec3 up{0, 1, 0};
    const glm::dmat4 turned = glm::rotate(glm::dmat4(1), angle_about(up, right - left, {1, 0, 0}), up);
    scaled_from_rest_ = glm::translate(glm::scale(turned, Vec3(scale)), -Vec3{middle.x, figure.floor, middle.z});
    placement_ = {.orientation = figure.upright, .scale = Vec3(scale)};
    for (const Vec3& place : figure.places) {
        rest_positions_.emplace_back(scaled_from_rest_ * glm::dvec4(place, 1));
    }
}

/// At rest, an elbow points back and a knee forward, so both bend about their frames' X.
Retarget::Fitted::Limb Retarget::Fitted::fit_limb(const std::array<int, 3>& joints) const {
    constexpr double shortest_m = 1e-3;
    const Vec3 upper = rest_positions_[joints[0]] - rest_positions_[joints[1]];
    const Vec3 lower = rest_positions_[joints[1]] - rest_positions_[joints[2]];
    const Quat top = frame_along(upper, {0, -0.05, 1}); // For an arm that rests straight ahead, the elbow is down.
    const Quat middle = shortest_arc(upper, lower) * top;
    return {joints,
            {top, middle, middle},
            {std::max(glm::length(upper), shortest_m), std::max(glm::length(lower), shortest_m)}};
}

void Retarget::Fitted::fit_arm(const Skeleton& skeleton, const RestingFigure& figure, std::size_t side) {
    const BoneMap& bones = figure.bones;
    FittedArm& arm = arms_[side];
    arm.limb = fit_limb({bones.at(bone_name(side, "UpperArm")), bones.at(bone_name(side, "LowerArm")),
                         bones.at(bone_name(side, "Hand"))});
    const auto [shoulder, elbow, wrist] = arm.limb.joints;
    if (const int above = skeleton[shoulder].parent; above > spine_.back()) {
        arm.collarbone = above;
    }

    double hand_size = 1;
    const std::optional<int> index = find(bones, finger_bone_name(side, 1, 0));
    const std::optional<int> little = find(bones, finger_bone_name(side, 4, 0));
    const std::optional<Vec3>& palm = figure.palms[side];
    if (index && little) {
        const Vec3 back = rest_positions_[wrist] - (rest_positions_[*index] + rest_positions_[*little]) / 2.0;
        arm.limb.frames[2] = frame_along(back, rest_positions_[*little] - rest_positions_[*index]);
        hand_size = glm::length(back) / knuckles_from_wrist_m;
    } else if (palm) {
        hand_size = glm::distance(Vec3(scaled_from_rest_ * glm::dvec4(*palm, 1)), rest_positions_[wrist]) /
                    knuckles_from_wrist_m;
    }
    arm.palm_in_hand = as_right(side, Rigid{grip_in_hand(wearer_) * std::clamp(hand_size, 0.5, 2.5)}).position;

    // Narrow or low shoulders need longer arms, and large hands shorter ones.
    const double narrower = std::max(wearer_.shoulder_width / 2 - std::abs(rest_positions_[shoulder].x), 0.0);
    const double needed =
        wearer_.arm() + (narrower + shoulder_deficit_) / 2 - grip_in_hand(wearer_).y + arm.palm_in_hand.y;
    arm.stretch = stretches_ ? needed / (arm.limb.lengths[0] + arm.limb.lengths[1]) : 1;

    for (int joint = elbow + 1; joint < skeleton.size(); ++joint) {
        if (is_below(skeleton, joint, elbow) && joint != wrist && !is_below(skeleton, joint, wrist)) {
            arm.twist_joints.emplace_back(
                joint,
                std::min(glm::distance(rest_positions_[joint], rest_positions_[elbow]) / arm.limb.lengths[1], 1.0));
        }
    }
    // With no twist joints, the elbow and the wrist share the roll.
    arm.twist_joints.emplace_back(elbow, arm.twist_joints.empty() ? 0.5 : 0.1);
    fit_fingers(skeleton, bones, side);
}

void Retarget::Fitted::fit_fingers(const Skeleton& skeleton, const BoneMap& bones, std::size_t side) {
    FittedArm& arm = arms_[side];
    const Quat& hand = arm.limb.frames[2];
    for (std::size_t digit = 0; digit < digit_names.size(); ++digit) {
        int above = arm.limb.joints[2];
        for (std::size_t bone = 0; bone < 3; ++bone) {
            const std::optional<int> joint = find(bones, finger_bone_name(side, digit, bone));
            if (joint && is_below(skeleton, *joint, above)) {
                const Vec3 axis = curl_axis(digit) * Vec3{1, sign_of_side(side), sign_of_side(side)};
                arm.fingers.push_back({*joint, digit, bone, hand * axis});
                above = *joint;
            }
        }
    }
}

void Retarget::Fitted::fit_leg(const Skeleton& skeleton, const BoneMap& bones, std::size_t side) {
    constexpr double shortest_foot_m = 0.03;
    FittedLeg leg{fit_limb({bones.at(bone_name(side, "UpperLeg")), bones.at(bone_name(side, "LowerLeg")),
                            bones.at(bone_name(side, "Foot"))})};
    const int foot = leg.limb.joints[2];
    const Vec3& ankle = rest_positions_[foot];
    Vec3 ball{0, std::min(wearers_foot_.ankle_height + wearers_foot_.ball.y - ankle.y, 0.0), wearers_foot_.ball.z};
    for (int joint = foot + 1; joint < skeleton.size() && leg.toes == no_joint; ++joint) {
        if (skeleton[joint].parent == foot && rest_positions_[joint].z < ankle.z - shortest_foot_m) {
            leg.toes = joint;
            ball = rest_positions_[joint] - ankle;
        }
    }
    leg.shape = {leg.limb.lengths[0], leg.limb.lengths[1], {ankle.y, ball}};
    legs_.push_back(leg);
}

void Retarget::Fitted::choose_drivers(const Skeleton& skeleton) {
    drivers_.assign(skeleton.size(), no_joint);
    const auto mark_posed = [&](std::span<const int> joints) {
        for (const int joint : joints) {
            if (joint != no_joint) {
                drivers_[joint] = joint;
            }
        }
    };
    mark_posed(spine_);
    mark_posed(neck_);
    for (const FittedArm& arm : arms_) {
        mark_posed(arm.limb.joints);
        mark_posed({&arm.collarbone, 1});
        for (const auto& [joint, fraction] : arm.twist_joints) {
            drivers_[joint] = joint;
        }
        for (const FingerBone& finger : arm.fingers) {
            drivers_[finger.joint] = finger.joint;
        }
    }
    for (const FittedLeg& leg : legs_) {
        mark_posed(leg.limb.joints);
        mark_posed({&leg.toes, 1});
    }
    parent_drivers_.resize(skeleton.size());
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        const int parent = skeleton[joint].parent;
        parent_drivers_[joint] = parent == no_joint ? spine_.front() : drivers_[parent];
        drivers_[joint] = drivers_[joint] == no_joint ? parent_drivers_[joint] : joint;
    }
}

} // namespace marionette
