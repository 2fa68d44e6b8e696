#include "app/sandbox/rig/anatomy.hpp"

#include "ik/model/posed.hpp"
#include "ik/retarget/humanoid.hpp"
#include "ik/skeleton/rotation.hpp"

namespace marionette::sandbox {
namespace {

constexpr Range flexion{glm::radians(8.0), glm::radians(150.0)};
constexpr double plainly_bent = glm::radians(25.0);

struct BoneRule {
    std::string_view name; ///< The end of VRM's name.
    double stiffness;
    double swing_degrees; ///< From the pose that it starts in. Zero for a hinge.
    double twist_degrees;
};

// Limbs give way before the trunk does, and legs before the back: so a pull downward makes it crouch, and not bow.
constexpr auto bone_rules = std::to_array<BoneRule>({
    {"spine", 14, 30, 20},
    {"chest", 14, 25, 25},
    {"upperChest", 20, 15, 15},
    {"neck", 1.2, 35, 35},
    {"head", 0.8, 35, 45},
    {"Shoulder", 4, 20, 5},
    {"UpperArm", 0.15, 125, 90},
    {"LowerArm", 0.1, 0, 0},
    {"Hand", 0.2, 75, 100},
    {"UpperLeg", 0.4, 120, 40},
    {"LowerLeg", 0.25, 0, 0},
    {"Foot", 0.8, 42, 20},
});

Pose frames_of(const ik::WholeBodySetup& setup) {
    Pose frames = ik::world_pose(setup.skeleton, setup.pose);
    std::ranges::transform(frames, frames.begin(), [&](const Transform& frame) { return setup.base * frame; });
    return frames;
}

/// An axis of rotation in a joint's own frame, which may be mirrored.
Vec3 axis_in(const Transform& frame, const Vec3& axis) {
    const Vec3 signs = glm::sign(frame.scale);
    return (glm::conjugate(frame.orientation) * axis) * signs * (signs.x * signs.y * signs.z);
}

/// A limb's middle joint, with the bones above and below it.
struct Bend {
    Vec3 upper;
    Vec3 lower;

    [[nodiscard]] double angle() const {
        return std::atan2(glm::length(glm::cross(upper, lower)), glm::dot(upper, lower));
    }
};

Bend bend_at(const Pose& frames, int top, int middle, int end) {
    return {frames[middle].position - frames[top].position, frames[end].position - frames[middle].position};
}

/// It bends on as it is bent already, or if it is nearly straight, so that its lower bone goes `toward` that side.
void make_hinge(Joint& joint, const Transform& local, const Transform& frame, const Bend& bend, const Vec3& toward) {
    const Vec3 normal = glm::cross(bend.upper, bend.angle() > plainly_bent ? bend.lower : toward);
    if (!(glm::length(normal) > 0) || !(glm::length(axis_in(frame, normal)) > 0)) {
        return;
    }
    const double bent = ik::angle_about(glm::normalize(normal), bend.upper, bend.lower);
    joint = {.name = joint.name,
             .parent = joint.parent,
             .kind = JointKind::hinge,
             .origin = local,
             .axis = axis_in(frame, normal),
             .limits = {Range{flexion.min - bent, std::max(flexion.max - bent, 0.0)}}};
}

void make_cone(Joint& joint, const Transform& local, const Vec3& bone, const BoneRule& rule) {
    const double twist = glm::radians(rule.twist_degrees);
    joint = {.name = joint.name,
             .parent = joint.parent,
             .kind = JointKind::ball,
             .origin = local,
             .axis = glm::length(bone) > 0 ? bone : joint.axis,
             .cone = Cone{glm::radians(rule.swing_degrees), {-twist, twist}}};
}

void hinge_limbs(const BoneMap& bones, const ik::WholeBodySetup& setup, std::vector<Joint>& joints) {
    const Pose frames = frames_of(setup);
    for (const ik::LimbParts& limb : {ik::arm_parts, ik::leg_parts}) {
        const bool is_leg = limb == ik::leg_parts;
        if (is_leg && !ik::has_legs(bones)) {
            continue;
        }
        const auto joint_of = [&](std::size_t side, std::size_t part) {
            return bones.at(ik::bone_name(side, limb[part]));
        };
        const Vec3 forward =
            glm::cross(frames[joint_of(0, 0)].position - frames[joint_of(1, 0)].position, Vec3{0, 1, 0});
        for (const std::size_t side : {0, 1}) {
            if (const int middle = joint_of(side, 1); turns_freely(joints[middle])) {
                make_hinge(joints[middle], setup.pose[middle], frames[middle],
                           bend_at(frames, joint_of(side, 0), middle, joint_of(side, 2)), is_leg ? -forward : forward);
            }
        }
    }
}

} // namespace

BoneMap humanoid_bones(const Model& model, const Skeleton& skeleton, const Transform& base) {
    if (!model.links.empty()) {
        return {};
    }
    std::vector<Vec3> places;
    for (const glm::dmat4& frame : world_matrices(skeleton, rest_pose(skeleton))) {
        places.push_back(base.orientation * Vec3(frame[3]));
    }
    BoneMap bones = find_humanoid(skeleton, places, model.humanoid);
    return missing_bones(skeleton, bones).empty() ? bones : BoneMap();
}

void apply_anatomy(const BoneMap& bones, ik::WholeBodySetup& setup) {
    std::vector<Joint> joints(setup.skeleton.joints().begin(), setup.skeleton.joints().end());
    const Pose frames = frames_of(setup);
    std::vector<bool> is_bone(joints.size());
    for (const auto& [name, joint] : bones) {
        is_bone[joint] = true;
        const auto rule =
            std::ranges::find_if(bone_rules, [&name = name](auto& each) { return name.ends_with(each.name); });
        if (rule == bone_rules.end()) {
            continue;
        }
        setup.stiffness[joint] = rule->stiffness;
        if (rule->swing_degrees > 0 && turns_freely(joints[joint])) {
            // It twists about its own bone if it starts a limb, and otherwise about the one that leads to it.
            const auto child = std::ranges::find(joints, joint, &Joint::parent);
            const bool starts_limb = child != joints.end() && !name.ends_with("Hand") && !name.ends_with("Foot");
            const int other = starts_limb ? static_cast<int>(child - joints.begin()) : joints[joint].parent;
            const Vec3 bone = other == no_joint ? Vec3(0) : frames[other].position - frames[joint].position;
            make_cone(joints[joint], setup.pose[joint], axis_in(frames[joint], bone), *rule);
        }
    }
    for (const auto& [name, joint] : bones) {
        for (int above = joints[joint].parent; above != no_joint && !is_bone[above]; above = joints[above].parent) {
            if (turns_freely(joints[above])) {
                setup.locked.push_back(above);
            }
        }
    }
    hinge_limbs(bones, setup, joints);
    setup.skeleton = Skeleton(std::move(joints));
}

void unlock_knee(int foot, ik::WholeBodySetup& setup) {
    std::vector<Joint> joints(setup.skeleton.joints().begin(), setup.skeleton.joints().end());
    std::vector<int> leg;
    for (int joint = joints[foot].parent; joint != no_joint && joint != setup.hub; joint = joints[joint].parent) {
        if (joints[joint].kind != JointKind::fixed && joints[joint].kind != JointKind::slider) {
            leg.push_back(joint);
        }
    }
    if (leg.size() < 2) {
        return;
    }
    const Pose frames = frames_of(setup);
    const int knee = std::ranges::max(leg, {}, [&](int joint) {
        const Bend bend = bend_at(frames, leg.back(), joint, foot);
        return std::min(glm::length(bend.upper), glm::length(bend.lower));
    });
    Bend bend = bend_at(frames, leg.back(), knee, foot);
    Joint& joint = joints[knee];
    if (joint.kind == JointKind::hinge) { // A leg that splays is straight all the same.
        const Vec3 axis = frames[knee].orientation * joint.axis;
        bend = {ik::across(bend.upper, axis), ik::across(bend.lower, axis)};
    }
    if (bend.angle() > flexion.min || joint.cone || joint.mimic) {
        return;
    }
    if (turns_freely(joint)) {
        make_hinge(joint, setup.pose[knee], frames[knee], bend, {0, 0, -1});
    } else { // It bends about the axis, and to the side, on which its limits leave the most room.
        Range& range =
            *std::ranges::max_element(std::span(joint.limits).first(value_count(joint.kind)), {}, &Range::width);
        const double value = values_of(joint, setup.pose[knee])[&range - joint.limits.data()];
        if (range.max - value >= value - range.min) {
            range = {range.clamp(value + 2 * flexion.min), range.clamp(value + half_turn)};
        } else {
            range = {range.clamp(value - half_turn), range.clamp(value - 2 * flexion.min)};
        }
    }
    setup.skeleton = Skeleton(std::move(joints));
}

} // namespace marionette::sandbox
