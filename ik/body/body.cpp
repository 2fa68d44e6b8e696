#include "ik/body/arm.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/body/tracking.hpp"

#include <algorithm>

namespace marionette {
using namespace ik;
namespace {

constexpr double holding_s = 0.6;
constexpr double sinking_s = 0.8;
constexpr double returning_s = 0.25;
constexpr double floorless_m = 0.45; // A head that starts below this means that the origin is at the head.

/// Limits the hand's angular speed for the estimator, so that a wrist flick or tracking glitch cannot jerk the elbow.
Quat limit_speed(const Quat& turn, std::optional<Quat>& last, double seconds) {
    constexpr double max_speed = 20; // Radians a second.
    const double angle = last && seconds > 0 ? angle_between(*last, turn) : 0;
    last = angle > max_speed * seconds ? glm::normalize(glm::slerp(*last, turn, max_speed * seconds / angle)) : turn;
    return *last;
}

} // namespace

struct Body::State {
    struct Hand {
        std::optional<Rigid> last_seen; ///< The wrist, relative to the steady neck.
        double seconds_lost = 0;
        double presence = 1; ///< Blends from hanging at the side (0) to the tracked pose (1).
        std::optional<Quat> limited_orientation;
    };

    void start(const Rigid& head);
    void step(const Rigid& head, const Grips& grips, double seconds, SolverKind solver);
    [[nodiscard]] Rigid wrist_of(std::size_t side, const std::optional<Rigid>& grip, double seconds);

    Profile profile;
    Proportions proportions;
    std::optional<std::array<Arm, 2>> arms; ///< The left arm is solved as a mirrored right arm.
    std::optional<double> upright_neck_height;
    SteadyHeading heading;
    Rigid steady_neck;
    std::array<Hand, 2> hands;
    BodyPose pose;
};

void Body::State::start(const Rigid& head) {
    const double neck_height = (head * neck_in_head).y;
    if (!arms) {
        proportions = proportions_for(profile, neck_height - neck_in_head.y);
    }
    arms = {Arm(proportions), Arm(proportions)};
    const bool stated = profile.eye_height && !profile.seated && neck_height > floorless_m;
    upright_neck_height = stated ? proportions.eye_height + neck_in_head.y : neck_height;
}

void Body::State::step(const Rigid& head, const Grips& grips, double seconds, SolverKind solver) {
    if (!upright_neck_height) {
        start(head);
    }
    const Vec3 neck = head * neck_in_head;
    // A lost hand follows the steady heading and affects the other arm, so speed the heading up to settle in a second.
    const double speedup = grips[0].has_value() != grips[1].has_value() ? 3 : 1;
    const Headings headings = heading.step(head.orientation, speedup * seconds);
    steady_neck = {neck, glm::angleAxis(headings.steady, Vec3{0, 1, 0})};
    std::array wrists{wrist_of(0, grips[0], seconds), wrist_of(1, grips[1], seconds)};
    std::array<Rigid, 2> limited;
    for (std::size_t side = 0; side < 2; ++side) {
        wrists[side].position -= neck;
        limited[side] = {wrists[side].position,
                         limit_speed(wrists[side].orientation, hands[side].limited_orientation, seconds)};
    }
    const double crouch = (*upright_neck_height - neck.y) / proportions.eye_height;
    const BodyEstimate estimate = estimate_body(proportions, head.orientation, headings.head, crouch, limited);

    pose.torso = {neck, estimate.torso};
    for (std::size_t side = 0; side < 2; ++side) {
        const auto in_torso = [&](const Rigid& from_neck) {
            return as_right(side, Rigid{.orientation = glm::conjugate(estimate.torso)} * from_neck);
        };
        const ArmEstimate& arm = estimate.arms[side];
        const ArmEstimate as_seen{in_torso({arm.shoulder}).position, in_torso({arm.elbow}).position, arm.confidence};
        pose.arms[side] =
            pose.torso * as_right(side, (*arms)[side].reach(in_torso(wrists[side]), as_seen, solver, seconds));
    }
}

Rigid Body::State::wrist_of(std::size_t side, const std::optional<Rigid>& grip, double seconds) {
    Hand& hand = hands[side];
    const Vec3 at_side = resting_shoulder(proportions) + proportions.arm() * Vec3{0.08, -0.96, -0.12};
    const Rigid hanging = as_right(side, Rigid{at_side, glm::angleAxis(0.35, Vec3{1, 0, 0})});
    if (grip && is_finite(*grip)) {
        const Rigid wrist = *grip * as_right(side, Rigid{proportions.wrist_in_grip, proportions.hand_in_grip});
        hand.last_seen = inverse(steady_neck) * wrist;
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
    return steady_neck * blend(hanging, hand.last_seen.value_or(hanging), glm::smoothstep(0.0, 1.0, hand.presence));
}

Body::Body(const Profile& profile) : state_(std::make_unique<State>()) {
    state_->profile = profile;
}

Body::Body(Body&&) noexcept = default;
Body& Body::operator=(Body&&) noexcept = default;
Body::~Body() = default;

const BodyPose& Body::step(const Rigid& head, const Grips& grips, double seconds, SolverKind solver) {
    if (is_finite(head)) {
        state_->step(head, grips, usable_step(seconds), solver);
    }
    return state_->pose;
}

void Body::reset() {
    state_->upright_neck_height.reset();
    state_->heading = {};
    state_->hands = {};
}

const Proportions& Body::proportions() const {
    return state_->proportions;
}

Rigid Body::steady_neck() const {
    return state_->steady_neck;
}

} // namespace marionette
