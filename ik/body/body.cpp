#include "ik/body/arm.hpp"
#include "ik/body/joints.hpp"
#include "ik/body/sides.hpp"
#include "ik/body/torso.hpp"
#include "ik/body/tracking.hpp"
#include "ik/skeleton/rotation.hpp"

#include <algorithm>

namespace marionette {
using namespace ik;
namespace {

constexpr double holding_s = 0.6;
constexpr double sinking_s = 0.8;
constexpr double returning_s = 0.25;
constexpr double floorless_m = 0.45; // An upright head that starts below this means that the origin is at the head.
constexpr Vec3 up{0, 1, 0};

/// Limits the hand's angular speed for the estimator, so that a wrist flick or tracking glitch cannot jerk the elbow.
Quat limit_speed(const Quat& turn, std::optional<Quat>& last, double seconds) {
    constexpr double max_speed = 20; // Radians a second.
    const double angle = last && seconds > 0 ? angle_between(*last, turn) : 0;
    last = angle > max_speed * seconds ? glm::normalize(glm::slerp(*last, turn, max_speed * seconds / angle)) : turn;
    return *last;
}

/// Lets the chest's and the elbows' trackers override the estimate, and keeps it above the floor.
void correct(BodyEstimate& estimate, const TrackedParts& parts, const Vec3& neck, double floor) {
    constexpr double arm_radius_m = 0.05;
    if (const TrackedPart& chest = parts[TrackerRole::chest]; chest.presence > 0) {
        const Vec3 middle = (estimate.arms[0].shoulder + estimate.arms[1].shoulder) / 2.0;
        estimate.torso = glm::normalize(glm::slerp(estimate.torso, chest.pose.orientation, chest.presence));
        for (ArmEstimate& arm : estimate.arms) {
            arm.shoulder += chest.presence * (chest.pose.position - neck - middle);
        }
    }
    for (std::size_t side = 0; side < 2; ++side) {
        ArmEstimate& arm = estimate.arms[side];
        const TrackedPart& elbow = parts[on_side(side, TrackerRole::left_elbow)];
        arm.shoulder.y = std::max(arm.shoulder.y, floor + arm_radius_m - neck.y);
        arm.elbow.y = std::max(arm.elbow.y, floor + arm_radius_m - neck.y);
        arm.elbow = glm::mix(arm.elbow, elbow.pose.position - neck, elbow.presence);
        arm.tracked = elbow.presence;
    }
}

} // namespace

struct Body::State {
    struct Hand {
        std::optional<Rigid> last_seen; ///< The wrist, relative to the steady neck.
        double seconds_lost = 0;
        double presence = 1; ///< Blends from hanging at the side (0) to the tracked pose (1).
        std::optional<Quat> limited_orientation;
    };

    void start(const BodyInput& input);
    void step(const BodyInput& input, double seconds, SolverKind solver);
    [[nodiscard]] double floor_under(const BodyInput& input, double seconds);
    [[nodiscard]] Rigid wrist_of(std::size_t side, const std::optional<Rigid>& grip, double seconds);
    [[nodiscard]] BodyEstimate estimate_arms(const Observation& seen, const Quat& chest, double head_heading,
                                             double floor, double seconds);

    Profile profile;
    Proportions proportions;
    std::optional<std::array<Arm, 2>> arms; ///< The left arm is solved as a mirrored right arm.
    std::optional<JointFitter> fitter;
    std::optional<Stance> stance;   ///< Empty until the first step after a reset.
    double upright_neck_height = 0; ///< Above the floor that is given.
    double floor_error = 0;         ///< How far the real floor is above that one.
    bool is_floorless = false;
    SteadyHeading heading;
    Rigid steady_neck;
    Quat recline{1, 0, 0, 0}; ///< Takes upright to the trunk of someone who is low.
    std::array<Hand, 2> hands;
    WornTrackers trackers;
    BodyPose pose;
};

void Body::State::start(const BodyInput& input) {
    const double neck_height = (input.head * neck_in_head).y - input.floor;
    if (!arms) {
        proportions = proportions_for(profile, neck_height - neck_in_head.y);
    }
    arms = {Arm(proportions), Arm(proportions)};
    fitter.emplace(proportions);
    const double standing = proportions.eye_height + neck_in_head.y;
    const bool is_upright = (input.head.orientation * up).y > std::cos(glm::radians(50.0));
    const bool is_low = neck_height < std::min(floorless_m, standing / 2);
    is_floorless = is_low && (is_upright || neck_height < 0.03);
    const bool stated = (profile.eye_height || is_low) && !profile.seated && !is_floorless;
    upright_neck_height = stated ? standing : neck_height;
    floor_error = is_floorless ? neck_height - standing : 0;
    stance.emplace(proportions, profile.seated && !is_floorless);
}

/// A head that rises far above the origin shows that there was a floor after all, and that its owner lay on it.
double Body::State::floor_under(const BodyInput& input, double seconds) {
    constexpr double correcting_speed = 2;
    if (is_floorless && input.head.position.y - input.floor > floorless_m + 0.4) {
        is_floorless = false;
        upright_neck_height = proportions.eye_height + neck_in_head.y;
    }
    floor_error = is_floorless ? floor_error : std::min(floor_error + correcting_speed * seconds, 0.0);
    return input.floor + floor_error;
}

void Body::State::step(const BodyInput& input, double seconds, SolverKind solver) {
    if (!stance) {
        start(input);
    }
    const Vec3 neck = input.head * neck_in_head;
    const double floor = floor_under(input, seconds);
    // A lost hand follows the steady heading and affects the other arm, so speed the heading up to settle in a second.
    const double speedup = input.grips[0].has_value() != input.grips[1].has_value() ? 3 : 1;
    const Headings headings = heading.step(input.head.orientation, speedup * seconds);
    steady_neck = {neck, glm::angleAxis(headings.steady, up)};
    const Observation seen{{neck, input.head.orientation},
                           {wrist_of(0, input.grips[0], seconds), wrist_of(1, input.grips[1], seconds)},
                           trackers.step(input.trackers, profile.mounts, neck, seconds)};
    const StancePose below = stance->step(seen, floor, input.travel, seconds);
    BodyEstimate estimate = estimate_arms(seen, below.chest, headings.head, floor, seconds);
    correct(estimate, seen.parts, neck, floor);

    pose.torso = {neck, estimate.torso};
    for (std::size_t side = 0; side < 2; ++side) {
        const auto in_torso = [&](const Rigid& from_neck) {
            return as_right(side, Rigid{.orientation = glm::conjugate(estimate.torso)} * from_neck);
        };
        ArmEstimate arm = estimate.arms[side];
        arm.shoulder = in_torso({arm.shoulder}).position;
        arm.elbow = in_torso({arm.elbow}).position;
        pose.arms[side] = pose.torso * as_right(side, (*arms)[side].reach(in_torso(Rigid{-neck} * seen.wrists[side]),
                                                                          arm, solver, seconds));
    }
    fitter->fit(input.head.orientation, below, seen.parts, floor, pose);
}

/// The arms' network sees one frame, which cannot tell sitting from crouching or lying. So someone who is low is shown
/// to it turned upright, by the lean that the stance has found.
BodyEstimate Body::State::estimate_arms(const Observation& seen, const Quat& chest, double head_heading, double floor,
                                        double seconds) {
    const Vec3& neck = seen.head.position;
    const double drop = (upright_neck_height - (neck.y - floor + floor_error)) / proportions.eye_height;
    const double low = std::max(1 - glm::smoothstep(0.36, 0.52, (neck.y - floor) / proportions.eye_height),
                                glm::smoothstep(0.12, 0.24, drop));
    recline = low > 0 ? glm::slerp(Quat{1, 0, 0, 0}, shortest_arc(up, chest * up), low) : Quat{1, 0, 0, 0};
    const Rigid upright{.orientation = glm::conjugate(recline)};
    const Quat head = upright.orientation * seen.head.orientation;
    std::array<Rigid, 2> wrists;
    for (std::size_t side = 0; side < 2; ++side) {
        wrists[side] =
            upright * Rigid{seen.wrists[side].position - neck,
                            limit_speed(seen.wrists[side].orientation, hands[side].limited_orientation, seconds)};
    }
    BodyEstimate estimate =
        estimate_body(proportions, head, low > 0 ? twist_angle(head, up) : head_heading, (1 - low) * drop, wrists);
    estimate.torso = recline * estimate.torso;
    for (ArmEstimate& arm : estimate.arms) {
        arm.shoulder = recline * arm.shoulder;
        arm.elbow = recline * arm.elbow;
    }
    return estimate;
}

Rigid Body::State::wrist_of(std::size_t side, const std::optional<Rigid>& grip, double seconds) {
    Hand& hand = hands[side];
    const Vec3 at_side = resting_shoulder(proportions) + proportions.arm() * Vec3{0.08, -0.96, -0.12};
    const Rigid hanging = as_right(side, Rigid{at_side, glm::angleAxis(0.35, Vec3{1, 0, 0})});
    const Rigid trunk{steady_neck.position, recline * steady_neck.orientation};
    if (grip && is_finite(*grip)) {
        const Rigid wrist = *grip * as_right(side, Rigid{proportions.wrist_in_grip, proportions.hand_in_grip});
        hand.last_seen = inverse(trunk) * wrist;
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
    return trunk * blend(hanging, hand.last_seen.value_or(hanging), glm::smoothstep(0.0, 1.0, hand.presence));
}

Body::Body(const Profile& profile) : state_(std::make_unique<State>()) {
    state_->profile = profile;
}

Body::Body(Body&&) noexcept = default;
Body& Body::operator=(Body&&) noexcept = default;
Body::~Body() = default;

const BodyPose& Body::step(const Rigid& head, const Grips& grips, double seconds, SolverKind solver) {
    return follow({head, grips}, seconds, solver);
}

const BodyPose& Body::follow(const BodyInput& input, double seconds, SolverKind solver) {
    if (is_finite(input.head) && std::isfinite(input.floor + glm::length(input.travel))) {
        state_->step(input, usable_step(seconds), solver);
    }
    return state_->pose;
}

void Body::teleport(const Rigid& new_from_old) {
    if (!state_->stance || !is_finite(new_from_old)) {
        return;
    }
    const Quat turn = levelled(new_from_old.orientation);
    state_->stance->teleport({new_from_old.position, turn});
    state_->heading.turn_by(twist_angle(turn, up));
    state_->trackers.turn_by(turn);
    state_->recline = turn * state_->recline * glm::conjugate(turn);
    for (State::Hand& hand : state_->hands) {
        hand.limited_orientation.reset();
    }
}

void Body::reset() {
    state_->stance.reset();
    state_->heading = {};
    state_->recline = {1, 0, 0, 0};
    state_->hands = {};
    state_->trackers = {};
}

const Proportions& Body::proportions() const {
    return state_->proportions;
}

Rigid Body::steady_neck() const {
    return state_->steady_neck;
}

} // namespace marionette
