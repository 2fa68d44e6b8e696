#include "ik/retarget/fitted_figure.hpp"

#include "ik/body/fingers.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/retarget/humanoid.hpp"
#include "ik/retarget/joint_name.hpp"
#include "ik/skeleton/rotation.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace marionette {
using namespace ik;
namespace {

constexpr double same_place_m = 1e-3;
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
    : wearer_(wearer), wearers_foot_(foot_shape(wearer.foot)), stretches_(options.stretch),
      shrinks_hands_(options.stretch && options.shrink_hands), stance_(wearer, false), joint_fitter_(wearer),
      transforms_(skeleton.size(), glm::dmat4(1)), turns_(skeleton.size(), Quat{1, 0, 0, 0}) {
    scale_to_wearer(figure);
    const BoneMap& bones = figure.bones;
    fit_spine(skeleton, bones);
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
    trunk_reach_ = scale * figure.trunk_reach;
    for (const Vec3& place : figure.places) {
        rest_positions_.emplace_back(scaled_from_rest_ * glm::dvec4(place, 1));
    }
}

void Retarget::Fitted::fit_spine(const Skeleton& skeleton, const BoneMap& bones) {
    const int hips = bones.at("hips");
    const int head = bones.at("head");
    const int shoulder = bones.at("leftUpperArm");
    int chest = common_ancestor(skeleton, shoulder, bones.at("rightUpperArm"));
    arms_hang_loose_ = chest != hips && (chest == no_joint || !is_below(skeleton, chest, hips));
    if (arms_hang_loose_) {
        chest = hips;
        for (const int joint : is_below(skeleton, head, hips) ? path_below(skeleton, hips, head) : std::vector<int>()) {
            chest = joint != head && rest_positions_[joint].y < rest_positions_[shoulder].y ? joint : chest;
        }
    }
    spine_ = path_below(skeleton, hips, chest);
    spine_.insert(spine_.begin(), hips);
    neck_ = path_below(skeleton, chest, head);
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

void Retarget::Fitted::fit_hand(const RestingFigure& figure, std::size_t side) {
    constexpr Vec3 usual_hand_m{0.19, 0.135, 0.066}; // With its thumb, for the default eye height.
    constexpr Vec3 usual_fist_m{0.11, 0.09, 0.08};
    constexpr double most_oversize = 1.25;
    FittedArm& arm = arms_[side];
    const Vec3& wrist = rest_positions_[arm.limb.joints[2]];
    std::vector<Vec3> knuckles;
    for (std::size_t digit = 1; digit < digit_names.size(); ++digit) {
        if (const std::optional<int> joint = find(figure.bones, finger_bone_name(side, digit, 0))) {
            knuckles.push_back(rest_positions_[*joint]);
        }
    }
    double most_bulk = std::numeric_limits<double>::infinity();
    double size = 1; // As a multiple of the usual hand's.
    if (knuckles.size() > 1 && glm::distance(knuckles.front(), knuckles.back()) > same_place_m) {
        const Vec3 back = wrist - (knuckles.front() + knuckles.back()) / 2.0;
        arm.limb.frames[2] = frame_along(back, knuckles.back() - knuckles.front());
        size = glm::length(back) / knuckles_from_wrist_m;
        most_bulk = most_oversize * size; // Any more of its mesh is a cuff, or claws.
    } else if (const std::optional<Vec3>& palm = figure.palms[side]) {
        size = glm::distance(Vec3(scaled_from_rest_ * glm::dvec4(*palm, 1)), wrist) / knuckles_from_wrist_m;
    }
    if (const std::optional<Vec3>& mesh = figure.hand_sizes[side]; mesh && shrinks_hands_) {
        // With no fingers, a hand that is about as broad as it is long is a fist.
        const double closed = knuckles.empty() ? glm::smoothstep(0.75, 0.95, mesh->y / mesh->x) : 0;
        const Vec3 ratios = placement_.scale * *mesh / glm::mix(usual_hand_m, usual_fist_m, closed);
        const double bulk = std::min(std::max({ratios.x, ratios.y, ratios.z}), most_bulk);
        arm.hand_scale = std::min(most_oversize * wearer_.eye_height / Proportions().eye_height / bulk, 1.0);
    }
    arm.palm_in_hand =
        as_right(side, Rigid{grip_in_hand(wearer_) * std::clamp(size * arm.hand_scale, 0.5, 2.5)}).position;
}

/// The arm thins with its hand, and further if it would still hide it. Each part's scale stays near that of the next,
/// so that the wrist and the elbow have no kink.
void Retarget::Fitted::fit_girths(const RestingFigure& figure, std::size_t side) {
    constexpr double widest_upper_arm_m = 0.2; // Twice a person's, which leaves room for sleeves and armour.
    constexpr double widest_forearm_m = 0.16;
    constexpr double usual_forearm_m = 0.085;
    constexpr double most_step = 1.5;
    if (!shrinks_hands_) {
        return;
    }
    const auto scale_to_fit = [&](const std::optional<double>& width, double most_m) {
        return width ? most_m * wearer_.eye_height / Proportions().eye_height / (placement_.scale.x * *width) : 1;
    };
    FittedArm& arm = arms_[side];
    // A figure whose hand had to shrink is bulky all over, and gets no room for a sleeve.
    const double widest = glm::mix(usual_forearm_m, widest_forearm_m, glm::smoothstep(0.5, 0.9, arm.hand_scale));
    const double forearm =
        std::clamp(scale_to_fit(figure.forearm_widths[side], widest), arm.hand_scale / most_step, arm.hand_scale);
    const double upper_arm = std::clamp(scale_to_fit(figure.upper_arm_widths[side], widest_upper_arm_m), forearm,
                                        std::min(std::sqrt(forearm), most_step * forearm));
    arm.girths = {upper_arm, forearm};
}

void Retarget::Fitted::fit_arm(const Skeleton& skeleton, const RestingFigure& figure, std::size_t side) {
    const BoneMap& bones = figure.bones;
    FittedArm& arm = arms_[side];
    arm.limb = fit_limb({bones.at(bone_name(side, "UpperArm")), bones.at(bone_name(side, "LowerArm")),
                         bones.at(bone_name(side, "Hand"))});
    const auto [shoulder, elbow, wrist] = arm.limb.joints;
    // A helper may lie between the collarbone and the arm, at the shoulder itself.
    const int other_shoulder = bones.at(bone_name(1 - side, "UpperArm"));
    for (int above = skeleton[shoulder].parent;
         above != no_joint && above != spine_.back() && !is_below(skeleton, other_shoulder, above);
         above = skeleton[above].parent) {
        arm.collarbone = above;
        if (glm::distance(rest_positions_[above], rest_positions_[shoulder]) > same_place_m) {
            break;
        }
    }
    fit_hand(figure, side);
    fit_girths(figure, side);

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
    const Rigid hand_from_rest = inverse({rest_positions_[arm.limb.joints[2]], arm.limb.frames[2]});
    const auto in_hand = [&](int joint) {
        return as_right(side, Rigid{hand_from_rest * rest_positions_[joint]}).position;
    };
    RestingHand resting;
    for (std::size_t digit = 0; digit < digit_names.size(); ++digit) {
        int above = arm.limb.joints[2];
        for (std::size_t bone = 0; bone < 3; ++bone) {
            const std::optional<int> joint = find(bones, finger_bone_name(side, digit, bone));
            if (joint && is_below(skeleton, *joint, above)) {
                arm.fingers.push_back({*joint, digit, bone});
                resting[digit].joints[bone] = in_hand(*joint);
                above = *joint;
            }
        }
        const auto tip = std::ranges::find(skeleton.joints(), above, &Joint::parent);
        if (above != arm.limb.joints[2] && tip != skeleton.joints().end()) {
            resting[digit].tip = in_hand(static_cast<int>(tip - skeleton.joints().begin()));
        }
    }
    arm.hand = HandFit(resting);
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
    std::vector<bool> is_loose(skeleton.size()); // Neither it nor anything above it is posed.
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        const int parent = skeleton[joint].parent;
        const bool hangs_loose = parent == no_joint || is_loose[parent];
        parent_drivers_[joint] = !hangs_loose       ? drivers_[parent]
                                 : arms_hang_loose_ ? nearest_in_spine(joint)
                                                    : spine_.front();
        if (drivers_[joint] == no_joint) {
            const int twin = twin_of(skeleton, joint).value_or(joint);
            const bool follows_twin = drivers_[twin] == twin &&
                                      glm::distance(rest_positions_[twin], rest_positions_[joint]) < 10 * same_place_m;
            drivers_[joint] = follows_twin ? twin : parent_drivers_[joint];
            is_loose[joint] = hangs_loose && !follows_twin;
        }
    }
}

/// The highest joint of the spine that is not above this one, or else the hips.
int Retarget::Fitted::nearest_in_spine(int joint) const {
    const auto under = std::find_if(spine_.rbegin(), spine_.rend(),
                                    [&](int each) { return rest_positions_[each].y <= rest_positions_[joint].y; });
    return under == spine_.rend() ? spine_.front() : *under;
}

} // namespace marionette
