#include "ik/body/leg.hpp"

#include "ik/body/heading.hpp"
#include "ik/body/sides.hpp"
#include "ik/skeleton/rotation.hpp"

#include <marionette/two_bone.hpp>

namespace marionette::ik {
namespace {

constexpr Vec3 right{1, 0, 0};

Vec3 at_distance(const Vec3& from, const Vec3& toward, double distance) {
    return from + (toward - from) * (distance / std::max(glm::distance(from, toward), 1e-9));
}

/// Rolls the foot over its ball, which stays where it is, until the ankle is no farther than `reach` from the hip.
Rigid with_heel_raised(const Rigid& ankle, const FootShape& foot, const Vec3& hip, double reach, double share) {
    constexpr double most_rad = glm::radians(40.0);
    const double distance = glm::distance(hip, ankle.position);
    if (distance <= reach || share == 0) {
        return ankle;
    }
    // In metres for each radian. It is small for a foot that is far ahead, which would not go on tiptoe.
    const double gain = glm::dot(ankle.orientation * glm::cross(right, foot.ball), hip - ankle.position) / distance;
    const double bone = glm::length(foot.ball);
    const double angle = share * glm::smoothstep(0.55, 0.85, gain / bone) *
                         std::min((distance - reach) / std::max(gain, bone / 2), most_rad);
    return ankle * Rigid{foot.ball, pitched(-angle)} * Rigid{-foot.ball};
}

Limb bent(const LegShape& shape, const Vec3& hip, const Vec3& ankle, const Vec3& pole) {
    const Limb hanging{hip, hip - Vec3{0, shape.thigh, 0}, hip - Vec3{0, shape.thigh + shape.shin, 0}};
    return solve_two_bone(hanging, {ankle, pole}).limb;
}

/// Slides the knee along the floor. Under a thigh that is upright it has no way to go, and sinks a little.
Vec3 knee_above(double lowest, const Vec3& hip, Vec3 knee, double thigh) {
    for (int round = 0; round < 4; ++round) {
        knee = at_distance(hip, {knee.x, std::max(knee.y, lowest), knee.z}, thigh);
    }
    return knee;
}

double lowest_knee(const LegShape& shape, const LegGoal& goal) {
    return goal.floor + 0.065 * (shape.thigh + shape.shin);
}

} // namespace

double hip_clearance(const LegShape& shape, const LegGoal& goal) {
    if (goal.hip.y - shape.thigh > lowest_knee(shape, goal)) {
        return 0;
    }
    const double length = shape.thigh + shape.shin;
    const Vec3 from_ankle = (goal.hip - goal.ankle.position) / length;
    const double over_heel = 0.25 - 1.6 * (from_ankle.x * from_ankle.x + from_ankle.z * from_ankle.z);
    const double is_down = 1 - glm::smoothstep(0.25, 0.45, (goal.ankle.position.y - goal.floor) / length);
    const Vec3 hip = goal.hip + Vec3{0, is_down * length * std::max(over_heel - from_ankle.y, 0.0), 0};
    const Vec3 knee = bent(shape, hip, goal.ankle.position, glm::cross(goal.hinge, goal.ankle.position - hip)).middle;
    return hip.y - goal.hip.y +
           std::max(lowest_knee(shape, goal) - knee.y, 0.0) *
               glm::smoothstep(0.3, 0.85, (hip.y - knee.y) / shape.thigh);
}

LegPose pose_leg(const LegShape& shape, const LegGoal& goal) {
    constexpr double most_toe_bend_rad = glm::radians(60.0);
    const double length = shape.thigh + shape.shin;
    const double softness = 0.005 * length;
    const double longest = 0.9998 * length; // A slight bend keeps the knee's plane.
    Rigid ankle = with_heel_raised(goal.ankle, shape.foot, goal.hip, longest - softness, 1 - goal.tracked);
    ankle.position =
        at_distance(goal.hip, ankle.position, soft_reach(glm::distance(goal.hip, ankle.position), longest, softness));
    Limb limb = bent(shape, goal.hip, ankle.position, glm::cross(goal.hinge, ankle.position - goal.hip));

    if (const double lowest = lowest_knee(shape, goal); limb.middle.y < lowest) {
        const Vec3 knee = knee_above(lowest, goal.hip, limb.middle, shape.thigh);
        const Vec3 target = glm::mix(at_distance(knee, limb.tip, shape.shin), limb.tip, goal.tracked);
        limb = bent(shape, goal.hip, target, knee - goal.hip);
    }
    ankle.position = limb.tip;

    const double ball_height = shape.foot.ankle_height + shape.foot.ball.y;
    if (const Vec3 ball = ankle.orientation * shape.foot.ball; ankle.position.y + ball.y < goal.floor) {
        const Vec3 raised = knee_above(std::min(goal.floor - ankle.position.y, 0.0), Vec3(0), ball, glm::length(ball));
        ankle.orientation = shortest_arc(ball, raised) * ankle.orientation;
    }
    const Vec3 ball = ankle * shape.foot.ball;
    const double heel_up = std::asin(std::clamp((ankle.orientation * Vec3{0, 0, 1}).y, 0.0, 1.0));
    const double bearing = 1 - glm::smoothstep(0.0, 0.06 * length, ball.y - goal.floor - ball_height);

    const Vec3 upper = goal.hip - limb.middle;
    const Vec3 lower = limb.middle - limb.tip;
    const Vec3 hinge = glm::cross(lower, upper) + 1e-9 * goal.hinge;
    return {{goal.hip, frame_from_y_and_x(upper, hinge)},
            {limb.middle, frame_from_y_and_x(lower, hinge)},
            ankle,
            {ball, ankle.orientation * pitched(bearing * std::min(heel_up, most_toe_bend_rad))}};
}

void put_leg(std::size_t side, const LegPose& leg, BodyJoints& joints) {
    using enum BodyJoint;
    joints[on_side(side, left_upper_leg)] = leg.thigh;
    joints[on_side(side, left_lower_leg)] = leg.shin;
    joints[on_side(side, left_foot)] = leg.foot;
    joints[on_side(side, left_toes)] = leg.toes;
}

} // namespace marionette::ik
