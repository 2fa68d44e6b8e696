#include "ik/body/body.hpp"

#include <algorithm>

namespace marionette {
namespace {

constexpr double holding_s = 0.6;
constexpr double sinking_s = 0.8;
constexpr double returning_s = 0.25;
constexpr double floorless_m = 0.45; // A head that starts this low is in a space whose origin is the head.

bool is_finite(const Rigid& pose) {
    return std::isfinite(glm::length(pose.position) + glm::length(pose.orientation));
}

/// An elbow cannot answer a flick of the wrist or a glitch of tracking, so it is told of them at a limited speed.
Quat calm(const Quat& turn, std::optional<Quat>& last, double seconds) {
    constexpr double fastest = 20; // Radians a second.
    const double angle = last && seconds > 0 ? angle_between(*last, turn) : 0;
    last = angle > fastest * seconds ? glm::normalize(glm::slerp(*last, turn, fastest * seconds / angle)) : turn;
    return *last;
}

} // namespace

void Body::start(const Rigid& head) {
    const double neck_height = (head * neck_in_head).y;
    if (!arms_) {
        proportions_ = proportions_for(profile_, neck_height - neck_in_head.y);
    }
    arms_ = {Arm(proportions_), Arm(proportions_)};
    const bool stated = profile_.eye_height && !profile_.seated && neck_height > floorless_m;
    upright_neck_height_ = stated ? proportions_.eye_height + neck_in_head.y : neck_height;
}

void Body::reset() {
    upright_neck_height_.reset();
    heading_ = {};
    hands_ = {};
}

const BodyPose& Body::step(const Rigid& head, const Grips& grips, SolverKind solver, double seconds) {
    if (!is_finite(head)) {
        return pose_;
    }
    if (!upright_neck_height_) {
        start(head);
    }
    const Vec3 neck = head * neck_in_head;
    // A lost hand hangs by the steady heading, and has a say in the other arm, which should settle within a second.
    const double haste = grips[0].has_value() != grips[1].has_value() ? 3 : 1;
    const Headings headings = heading_.step(head.orientation, haste * seconds);
    steady_neck_ = {neck, glm::angleAxis(headings.steady, Vec3{0, 1, 0})};
    std::array wrists{wrist_of(0, grips[0], seconds), wrist_of(1, grips[1], seconds)};
    std::array<Rigid, 2> calmed;
    for (std::size_t side = 0; side < 2; ++side) {
        wrists[side].position -= neck;
        calmed[side] = {wrists[side].position, calm(wrists[side].orientation, hands_[side].calm_turn, seconds)};
    }
    const double crouch = (*upright_neck_height_ - neck.y) / proportions_.eye_height;
    const BodyGuess guess = guess_body(proportions_, head.orientation, headings.head, crouch, calmed);

    pose_.torso = {neck, guess.torso};
    for (std::size_t side = 0; side < 2; ++side) {
        const auto in_torso = [&](const Rigid& from_neck) {
            return as_right(side, Rigid{.orientation = glm::conjugate(guess.torso)} * from_neck);
        };
        const ArmGuess& arm = guess.arms[side];
        const ArmGuess as_seen{in_torso({arm.shoulder}).position, in_torso({arm.elbow}).position, arm.trust};
        pose_.arms[side] =
            pose_.torso * as_right(side, (*arms_)[side].reach(in_torso(wrists[side]), as_seen, solver, seconds));
    }
    return pose_;
}

Rigid Body::wrist_of(std::size_t side, const std::optional<Rigid>& grip, double seconds) {
    Hand& hand = hands_[side];
    const Vec3 at_side = resting_shoulder(proportions_) + proportions_.arm() * Vec3{0.08, -0.96, -0.12};
    const Rigid hanging = as_right(side, Rigid{at_side, glm::angleAxis(0.35, Vec3{1, 0, 0})});
    if (grip && is_finite(*grip)) {
        const Rigid wrist = *grip * as_right(side, Rigid{proportions_.wrist_in_grip});
        hand.last_seen = inverse(steady_neck_) * wrist;
        hand.seconds_lost = 0;
        hand.presence = std::min(hand.presence + seconds / returning_s, 1.0);
        if (hand.presence == 1) {
            return wrist;
        }
    } else {
        hand.seconds_lost += seconds;
        const double sunk = hand.last_seen ? (hand.seconds_lost - holding_s) / sinking_s : 1;
        hand.presence = std::clamp(1 - sunk, 0.0, hand.presence);
    }
    return steady_neck_ * blend(hanging, hand.last_seen.value_or(hanging), glm::smoothstep(0.0, 1.0, hand.presence));
}

} // namespace marionette
