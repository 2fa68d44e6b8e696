#include "ik/body/arm.hpp"

#include "ik/body/elbow.hpp"
#include "ik/solvers/two_bone.hpp"

#include <cmath>

namespace marionette {
namespace {

enum ArmJoint : int { shoulder, elbow, wrist };

constexpr Vec3 hinge_axis{1, 0, 0};
constexpr Limb hanging{.middle = {0, -upper_arm_length, 0}, .tip = {0, -upper_arm_length - forearm_length, 0}};
constexpr double ccd_tolerance_m = 1e-6;

/// The arm stops this short of straight, about 2 degrees, so that its plane, and with it its roll, is always defined.
constexpr double slack_m = 1e-4;
constexpr double softness_m = 0.02;
constexpr double crowded_m = 0.2;
constexpr double at_shoulder_m = 1e-6;

Skeleton arm_skeleton() {
    return Skeleton({{.name = "shoulder", .kind = JointKind::ball},
                     {.name = "elbow",
                      .parent = shoulder,
                      .kind = JointKind::hinge,
                      .origin = {.position = hanging.middle},
                      .axis = hinge_axis,
                      .limits = {Range{glm::radians(1.0), glm::radians(175.0)}},
                      .rest = {glm::radians(60.0)}},
                     {.name = "wrist", .parent = elbow, .origin = {.position = hanging.tip - hanging.middle}}});
}

/// How far apart the shoulder and the wrist will be, for a target `distance` from the shoulder's resting place.
double span_for(double distance) {
    const double crowding = std::max(0.0, 1 - distance / crowded_m);
    return soft_reach(distance, upper_arm_length + forearm_length - slack_m, softness_m) +
           most_shoulder_travel * crowding * crowding;
}

struct JointTurns {
    Quat shoulder;
    Quat elbow;
};

JointTurns solve_analytically(const LimbGoal& goal) {
    const Limb limb = solve_two_bone(hanging, goal).limb;
    const Vec3 upper = glm::normalize(limb.middle);
    const Vec3 lower = limb.tip - limb.middle;
    const Vec3 hinge = glm::normalize(glm::cross(upper, lower));
    return {glm::normalize(glm::quat_cast(glm::dmat3(hinge, -upper, glm::cross(upper, hinge)))),
            glm::angleAxis(angle_about(hinge, upper, lower), hinge_axis)};
}

Vec3 natural_pole(const Vec3& line, double span, const Quat& hand) {
    const Vec3 pole = hanging_pole(line);
    const JointTurns at_ease = solve_analytically({line * span, pole});
    return follow_roll(pole, line, at_ease.shoulder * at_ease.elbow, hand);
}

} // namespace

Arm::Arm() : skeleton_(arm_skeleton()), solver_(skeleton_) {
    reset();
}

void Arm::reset() {
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        joints_[joint] = local_transform(skeleton_[joint], skeleton_[joint].rest);
    }
    pose_ = {.forearm = {hanging.middle}, .hand = {hanging.tip}};
}

const ArmPose& Arm::reach(const Rigid& hand, SolverKind solver) {
    const double distance = glm::length(hand.position);
    if (!std::isfinite(distance + glm::length(hand.orientation))) {
        return pose_;
    }
    const Vec3 line = distance > at_shoulder_m ? hand.position / distance : Vec3{0, 0, -1};
    const double span = span_for(distance);
    const Vec3 pole = natural_pole(line, span, hand.orientation);

    if (solver != SolverKind::automatic && solver != SolverKind::analytic) {
        const Goal goal{.effector = wrist, .position = line * span, .pole = pole};
        solver_.solve({.goals = {&goal, 1}, .solver = solver, .mode = SolveMode::search, .tolerance = ccd_tolerance_m},
                      joints_);
    } else {
        const JointTurns turns = solve_analytically({line * span, pole});
        joints_[shoulder].orientation = turns.shoulder;
        joints_[elbow].orientation = turns.elbow;
    }

    pose_.upper_arm = {line * std::min(distance - span, most_shoulder_travel), joints_[shoulder].orientation};
    pose_.forearm = pose_.upper_arm * joints_[elbow].rigid();
    pose_.hand = {pose_.forearm * joints_[wrist].position, hand.orientation};
    return pose_;
}

} // namespace marionette
