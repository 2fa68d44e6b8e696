#include "ik/body/arm.hpp"

#include "ik/body/elbow.hpp"
#include "ik/body/torso.hpp"
#include "ik/skeleton/rotation.hpp"

#include <marionette/two_bone.hpp>

#include <cmath>

namespace marionette::ik {
namespace {

enum ArmJoint : int { shoulder_ball, elbow_hinge, wrist_tip };

constexpr Vec3 hinge_axis{1, 0, 0};
constexpr double solver_tolerance_m = 1e-6;
constexpr double max_bend_rad = glm::radians(152.0);

/// Keeps the elbow bent by about 2 degrees, so that the arm's plane, and with it its roll, is always defined.
constexpr double slack_m = 1e-4;
constexpr double softness_m = 0.012;
constexpr double singularity_speed = 9; // Radians a second.
constexpr double clearing_speed = 6;

Skeleton arm_skeleton(const Proportions& body) {
    return Skeleton({{.name = "shoulder", .kind = JointKind::ball},
                     {.name = "elbow",
                      .parent = shoulder_ball,
                      .kind = JointKind::hinge,
                      .origin = {.position = {0, -body.upper_arm, 0}},
                      .axis = hinge_axis,
                      .limits = {Range{glm::radians(1.0), glm::radians(175.0)}}},
                     {.name = "wrist", .parent = elbow_hinge, .origin = {.position = {0, -body.forearm, 0}}}});
}

/// Rotates the unit vector `from` about `axis` toward the unit vector `to`, by at most `max_angle`.
Vec3 rotate_toward(const Vec3& from, const Vec3& to, const Vec3& axis, double max_angle) {
    const double angle = angle_about(axis, from, to);
    return std::abs(angle) <= max_angle ? to : glm::angleAxis(std::copysign(max_angle, angle), axis) * from;
}

} // namespace

Arm::Arm(const Proportions& body)
    : body_(body), shortest_span_(std::hypot(body.upper_arm + body.forearm * std::cos(max_bend_rad),
                                             body.forearm * std::sin(max_bend_rad))),
      solver_(arm_skeleton(body)), joints_{{{},
                                            {{0, -body.upper_arm, 0}, glm::angleAxis(1.0, hinge_axis)},
                                            {{0, -body.forearm, 0}}}} {}

const ArmPose& Arm::reach(const Rigid& hand, const ArmEstimate& estimate, SolverKind solver, double seconds) {
    const Vec3 start = place_shoulder(hand.position, estimate);
    const double distance = glm::distance(start, hand.position);
    Vec3 line = distance > 0 ? (hand.position - start) / distance : Vec3{0, 0, -1};
    const bool limited = last_ && seconds > 0;
    if (limited && distance < shortest_span_) { // A wrist passing through the shoulder would flip the arm.
        const Vec3 axis = glm::axis(shortest_arc(last_->line, line));
        line = rotate_toward(last_->line, line, axis, singularity_speed * seconds);
    }
    const double span = span_for(distance);
    const double shortfall = std::max(distance - span - max_shoulder_reach * body_.arm(), 0.0);
    const Vec3 shoulder = hand.position - line * (span + shortfall);

    Vec3 pole = bounded_pole(line, (estimate.elbow - shoulder) / body_.arm(), estimate.confidence);
    const double needed = swivel_to_clear_torso(pole, line, shoulder, span);
    clearance_ = limited
                     ? std::clamp(needed, clearance_ - clearing_speed * seconds, clearance_ + clearing_speed * seconds)
                     : needed;
    pole = swivel_outward(pole, line, clearance_);
    if (estimate.tracked > 0) {
        // The estimate's own pole decides for an arm that is too straight to have one.
        const Vec3 measured = estimate.elbow - shoulder + 0.002 * pole;
        pole = glm::angleAxis(estimate.tracked * angle_about(line, pole, measured), line) * pole;
    }
    if (limited) {
        // Away from the singularity, and in fast motion, the limit exceeds a real elbow's speed, so it adds no lag.
        const double speed = singularity_speed * (1 + 0.7 * pole_confidence(line));
        const Vec3 carried = glm::normalize(across(shortest_arc(last_->line, line) * last_->pole, line));
        pole = rotate_toward(carried, pole, line, speed * seconds + 2 * glm::distance(last_->line, line));
    }
    last_ = {line, pole};

    bend(line, span, pole, solver);
    pose_.upper_arm = {shoulder, joints_[shoulder_ball].orientation};
    pose_.forearm = pose_.upper_arm * joints_[elbow_hinge].rigid();
    pose_.hand = {pose_.forearm * joints_[wrist_tip].position, hand.orientation};
    const Vec3 breastbone{0, -shoulder_drop, 0};
    pose_.collarbone = {breastbone, shortest_arc({1, 0, 0}, shoulder - breastbone)};
    pose_.overreach = std::max(distance - body_.arm(), 0.0);
    return pose_;
}

/// The hand's orientation makes the elbow's estimate the more reliable, so the shoulder moves to fit the upper arm.
Vec3 Arm::place_shoulder(const Vec3& wrist, const ArmEstimate& estimate) const {
    const double compliance = glm::mix(0.7 * estimate.confidence, 1.0, estimate.tracked);
    const Vec3 rest = resting_shoulder(body_);
    const Vec3 upper = estimate.shoulder - estimate.elbow;
    const double too_long = 1 - body_.upper_arm / std::max(glm::length(upper), body_.upper_arm / 2);
    Vec3 shift = estimate.shoulder - upper * (compliance * too_long) - rest;
    shift = clamp_length(shift, max_shoulder_shift * body_.arm());

    // An arm held out horizontally should be straight, so the shoulder must not shift toward the wrist and bend it.
    const double distance = glm::distance(wrist, rest);
    if (const double stretched = glm::smoothstep(0.92, 1.0, distance / body_.arm()); stretched > 0) {
        const Vec3 line = (wrist - rest) / distance;
        shift -= line * (stretched * (1 - estimate.tracked) * (1 - glm::smoothstep(0.15, 0.35, std::abs(line.y))) *
                         std::max(glm::dot(shift, line), 0.0));
    }
    return rest + shift;
}

/// The shoulder-to-wrist distance, softly limited at both ends: the shoulder backs away from a very near wrist.
double Arm::span_for(double distance) const {
    constexpr double easing_m = 0.02;
    const double crowding = std::clamp(shortest_span_ + easing_m - distance, 0.0, 2 * easing_m);
    const double softened = std::max(distance, shortest_span_ - easing_m) + crowding * crowding / (4 * easing_m);
    return soft_reach(softened, body_.arm() - slack_m, softness_m);
}

/// Swivels outward in steps proportional to the elbow's penetration depth, which keeps the result continuous.
double Arm::swivel_to_clear_torso(const Vec3& pole, const Vec3& line, const Vec3& shoulder, double span) const {
    constexpr int steps = 6;
    constexpr double largest_step_rad = 0.25;
    const double ahead = (body_.upper_arm * body_.upper_arm - body_.forearm * body_.forearm + span * span) / (2 * span);
    const double radius = std::sqrt(std::max(body_.upper_arm * body_.upper_arm - ahead * ahead, 0.0));
    double swivel = 0;
    for (int step = 0; step < steps; ++step) {
        const double depth =
            depth_in_torso(body_, shoulder + line * ahead + swivel_outward(pole, line, swivel) * radius);
        if (depth <= 0) {
            break;
        }
        swivel += std::min(depth / std::max(radius, 0.05), largest_step_rad);
    }
    return swivel;
}

void Arm::bend(const Vec3& line, double span, const Vec3& pole, SolverKind solver) {
    // The textbook solvers take no pole vector, so they leave the arms to the closed form.
    if (solver == SolverKind::ccd || solver == SolverKind::fabrik || solver == SolverKind::jacobian) {
        const Goal goal{.effector = wrist_tip, .position = line * span, .pole = pole};
        solver_.solve(
            {.goals = {&goal, 1}, .solver = solver, .mode = SolveMode::search, .tolerance = solver_tolerance_m},
            joints_);
        return;
    }
    const Limb hanging{.middle = {0, -body_.upper_arm, 0}, .tip = {0, -body_.arm(), 0}};
    const Limb limb = solve_two_bone(hanging, {line * span, pole}).limb;
    const Vec3 upper = glm::normalize(limb.middle);
    const Vec3 hinge = glm::cross(pole, line);
    joints_[shoulder_ball].orientation =
        glm::normalize(glm::quat_cast(glm::dmat3(hinge, -upper, glm::cross(upper, hinge))));
    joints_[elbow_hinge].orientation = glm::angleAxis(angle_about(hinge, upper, limb.tip - limb.middle), hinge_axis);
}

} // namespace marionette::ik
