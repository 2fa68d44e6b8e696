#include "ik/body/stance.hpp"

#include "ik/body/sides.hpp"
#include "ik/skeleton/rotation.hpp"

namespace marionette::ik {
namespace {

constexpr Vec3 up{0, 1, 0};

Observation moved(const Rigid& by, Observation seen) {
    seen.head = by * seen.head;
    seen.wrists = {by * seen.wrists[0], by * seen.wrists[1]};
    for (TrackedPart& part : seen.parts) {
        part.pose = part.presence > 0 ? by * part.pose : Rigid{};
    }
    return seen;
}

Observation between(const Observation& from, const Observation& to, double share) {
    Observation seen{blend(from.head, to.head, share),
                     {blend(from.wrists[0], to.wrists[0], share), blend(from.wrists[1], to.wrists[1], share)}};
    for (std::size_t role = 0; role < seen.parts.size(); ++role) {
        const TrackedPart& first = from.parts[role];
        const TrackedPart& second = to.parts[role];
        if (first.presence + second.presence > 0) {
            const double pose_share = first.presence == 0 ? 1 : second.presence == 0 ? 0 : share;
            seen.parts[role] = {blend(first.pose, second.pose, pose_share),
                                glm::mix(first.presence, second.presence, share)};
        }
    }
    return seen;
}

/// The one of a rotation's two quaternions that can be averaged with `near`.
Quat nearest(const Quat& turn, const Quat& near) {
    return glm::dot(turn, near) < 0 ? -turn : turn;
}

} // namespace

Stance::Stance(const Proportions& body, bool is_seated)
    : body_(body), is_seated_(is_seated), foot_(foot_shape(body.foot)), footwork_(foot_, 1) {}

StancePose Stance::step(Observation seen, double floor, const Vec3& travel, double seconds) {
    constexpr double longest_step_ticks = 60; // A longer pause is played faster.
    constexpr double least_jump_m = 0.6;
    constexpr double fastest_speed = 12;
    world_from_stage_.position += across(travel, up) * seconds;
    world_from_stage_.position.y = floor;
    seen = moved(inverse(world_from_stage_), seen);
    if (!network_ ||
        glm::distance(seen.head.position, last_seen_.head.position) > least_jump_m + fastest_speed * seconds) {
        start(seen);
    } else {
        const double ticks = std::min(seconds / tick_s, longest_step_ticks);
        for (phase_ += ticks; phase_ >= 1;) {
            phase_ -= 1;
            tick(between(last_seen_, seen, 1 - phase_ / ticks),
                 glm::conjugate(world_from_stage_.orientation) * across(travel, up) * -tick_s);
        }
    }
    last_seen_ = seen;

    // A quadratic B-spline has a continuous velocity, and never overshoots.
    const double oldest = (1 - phase_) * (1 - phase_) / 2;
    const double newest = phase_ * phase_ / 2;
    const auto smooth = [&](const auto& of) {
        return oldest * of(knots_[0]) + (1 - oldest - newest) * of(knots_[1]) + newest * of(knots_[2]);
    };
    const Quat& turn = world_from_stage_.orientation;
    StancePose pose{world_from_stage_ *
                        Rigid{seen.head.position + smooth([](const Knot& knot) { return knot.hips.position; }),
                              glm::normalize(smooth([](const Knot& knot) { return knot.hips.orientation; }))},
                    turn * glm::normalize(smooth([](const Knot& knot) { return knot.chest; }))};
    for (std::size_t side = 0; side < 2; ++side) {
        const Foothold hold{smooth([&](const Knot& knot) { return knot.feet[side].place; }),
                            smooth([&](const Knot& knot) { return knot.feet[side].yaw; }),
                            smooth([&](const Knot& knot) { return knot.feet[side].tilt; })};
        pose.ankles[side] = world_from_stage_ * ankle_of(hold, foot_);
        pose.hinges[side] = turn * smooth([&](const Knot& knot) { return knot.hinges[side]; });
    }
    return pose;
}

void Stance::start(const Observation& seen) {
    // One look cannot tell how someone got down, and a chair is the likeliest way. The network takes a while to settle.
    constexpr int settling_ticks = 45;
    const double height = seen.head.position.y / body_.eye_height;
    const bool is_upright = (seen.head.orientation * up).y > std::cos(glm::radians(35.0));
    const bool sits = is_seated_ || (is_upright && height > 0.64 && height < 0.78);
    network_.emplace(body_, sits, seen);
    for (int tick = 0; sits && tick < settling_ticks; ++tick) {
        std::ignore = network_->tick(seen);
    }
    footwork_ = Footwork(foot_, body_.leg() / Proportions().leg());
    neck_at_tick_ = seen.head.position;
    phase_ = 0;
    settled_ = 0;
    reaches_ = {};
    tick(seen, Vec3(0));
    settled_ = 1;
    knots_[0] = knots_[1] = knots_[2];
}

void Stance::tick(const Observation& seen, const Vec3& ground_shift) {
    constexpr double settled_log_odds = 3;
    constexpr double settled_patience = 0.5;
    const StanceGuess guess = network_->tick(seen);
    const Vec3 hips = seen.head.position + guess.hips.position;
    std::array<FootAim, 2> aims;
    for (std::size_t side = 0; side < 2; ++side) {
        const LegGuess& leg = guess.legs[side];
        aims[side] = {foothold_of(leg.ankle, foot_), leg.contact + settled_log_odds * settled_,
                      seen.parts[on_side(side, TrackerRole::left_foot)].presence};
        aims[side].hold.place = across(hips, up) + limited_reach(side, aims[side], hips) + std::max(leg.lift, 0.0) * up;
    }
    const std::array<PlacedFoot, 2>& feet = footwork_.step(aims, ground_shift, settled_patience * settled_, tick_s);
    Knot knot{{guess.hips.position, nearest(guess.hips.orientation, knots_[2].hips.orientation)},
              nearest(guess.chest, knots_[2].chest),
              {feet[0].hold, feet[1].hold},
              {guess.legs[0].hinge, guess.legs[1].hinge}};
    match_knee_bends(guess, feet, seen, knot);
    knots_ = {knots_[1], knots_[2], knot};
    settle(guess, seen);
    if (!is_seated_ && seen.head.position.y > 0.85 * body_.eye_height) {
        network_->forget_the_chair();
    }
    neck_at_tick_ = seen.head.position;
}

/// From the hips to a foot, along the floor. Near the floor it changes slowly, as a foot that passes close under the
/// hip whips the knee round.
Vec3 Stance::limited_reach(std::size_t side, const FootAim& aim, const Vec3& hips) {
    constexpr double crawling_speed = 1.2; // Metres a second.
    constexpr double kicking_speed = 20;
    const double is_free = std::max(glm::smoothstep(0.6, 0.9, hips.y / body_.leg()), aim.tracked);
    const Vec3 wanted = across(aim.hold.place - hips, up);
    const Vec3 last = reaches_[side].value_or(wanted);
    return reaches_[side].emplace(
        last + clamp_length(wanted - last, tick_s * glm::mix(crawling_speed, kicking_speed, is_free)));
}

/// Someone whose head stays over their feet has no need to step, however they sway or swing their arms.
void Stance::settle(const StanceGuess& guess, const Observation& seen) {
    constexpr double foresight_s = 0.2;
    constexpr double settling_s = 1;
    const auto& [left, right] = knots_[2].feet;
    const Vec3& neck = seen.head.position;
    const Vec3 soon = neck + (neck - neck_at_tick_) * (foresight_s / tick_s);
    const double lean = glm::length(across(soon - (left.place + right.place) / 2.0, up)) / body_.leg();
    const double twist =
        std::remainder(twist_angle(guess.hips.orientation, up) - (left.yaw + right.yaw) / 2, full_turn);
    const double flight = std::min(guess.legs[0].lift, guess.legs[1].lift) / body_.leg();
    const double balance = (1 - glm::smoothstep(0.25, 0.4, lean)) * (1 - glm::smoothstep(0.5, 0.9, std::abs(twist))) *
                           (1 - glm::smoothstep(0.01, 0.04, flight));
    // With a waist's tracker, the network sees the weight shift, and needs less of this caution.
    settled_ = std::min(settled_ + tick_s / settling_s, balance * (1 - 0.5 * seen.parts[TrackerRole::waist].presence));
}

/// A centimetre's error in the span of a nearly straight leg moves its knee by five. So the guess of the knee's bend
/// corrects the height of the hips over a foot that stands, and the lift of a foot that swings.
void Stance::match_knee_bends(const StanceGuess& guess, const std::array<PlacedFoot, 2>& feet, const Observation& seen,
                              Knot& knot) const {
    const double most_change = 0.05 * body_.leg();
    const Vec3 neck = seen.head.position + lead_ticks * (seen.head.position - neck_at_tick_);
    std::array<double, 2> rises{};
    double rise = 0;
    double weights = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec3 hip = neck + knot.hips * Vec3{sign_of_side(side) * body_.hip_width / 2, 0, 0};
        const Vec3 leg = hip - ankle_of(knot.feet[side], foot_).position;
        const double bend = std::clamp(guess.legs[side].bend, 0.0, std::min(body_.thigh, body_.shin));
        const double span =
            std::sqrt(body_.thigh * body_.thigh - bend * bend) + std::sqrt(body_.shin * body_.shin - bend * bend);
        const double upright = glm::smoothstep(0.7, 0.9, leg.y / body_.leg());
        rises[side] = upright * std::clamp(span - glm::length(leg), -most_change, most_change);
        const double weight =
            std::max(1 - feet[side].freedom, seen.parts[on_side(side, TrackerRole::left_foot)].presence);
        rise += weight * rises[side];
        weights += weight;
    }
    rise *= 0.7 * (1 - seen.parts[TrackerRole::waist].presence) / std::max(weights, 1.0);
    knot.hips.position.y += rise;
    for (std::size_t side = 0; side < 2; ++side) {
        double& lift = knot.feet[side].place.y;
        lift = std::max(lift - feet[side].freedom * (rises[side] - rise), lift / 2);
    }
}

} // namespace marionette::ik
