#include "ik/body/footwork.hpp"

#include "ik/body/heading.hpp"
#include "ik/skeleton/rotation.hpp"

namespace marionette::ik {
namespace {

constexpr Vec3 up{0, 1, 0};

/// A foot in doubt stays pinned, as a step that never happened shows more than one that is missed.
double freedom_of(const FootAim& aim) {
    return std::max(1 - glm::smoothstep(-2.5, -0.3, aim.contact), aim.tracked);
}

} // namespace

const std::array<PlacedFoot, 2>& Footwork::step(std::array<FootAim, 2> aims, const Vec3& ground_shift, double patience,
                                                double seconds) {
    constexpr double drift_lag_s = 0.12;
    constexpr double fastest_drift = 4; // Metres a second.
    if (!last_aims_) {
        last_aims_ = aims;
        feet_ = {{{aims[0].hold}, {aims[1].hold}}};
    }
    patience_ = patience;
    Vec3 drift{0};
    for (std::size_t side = 0; side < feet_.size(); ++side) {
        Foothold& aim = aims[side].hold;
        const Foothold& last_aim = (*last_aims_)[side].hold;
        aim.yaw = feet_[side].hold.yaw + std::remainder(aim.yaw - feet_[side].hold.yaw, full_turn);
        feet_[side].freedom = freedom_of(aims[side]);
        drift += (1 - feet_[side].freedom) / (2 * seconds) * across(aim.place - last_aim.place - ground_shift, up);
        follow(side, aim, ground_shift);
    }
    drift_ = clamp_length(glm::mix(drift, drift_, std::exp(-seconds / drift_lag_s)), fastest_drift);
    if (stride_) {
        stride_->from.place += ground_shift;
    }
    advance_stride(aims, seconds);
    last_aims_ = aims;
    return feet_;
}

/// Every rule here is continuous, so that no small change in the input makes a large one in the feet.
void Footwork::follow(std::size_t side, const Foothold& aim, const Vec3& ground_shift) {
    constexpr double catching_up = 0.5; // The share of its lag that a free foot makes up in a call.
    constexpr double farthest_held_m = 0.35;
    constexpr double most_held_rad = glm::radians(80.0);
    auto& [hold, freedom] = feet_[side];
    const Vec3 pinned = across(hold.place + ground_shift, up);
    const Vec3 target = across(aim.place, up);
    const Vec3 lag = across(hold.place - (*last_aims_)[side].hold.place, up);
    const Vec3 place = glm::mix(pinned, target + (1 - catching_up) * lag, freedom);

    // A foot that stands lies quite flat, unless it clearly rolls.
    hold.tilt = aim.tilt * glm::mix(glm::smoothstep(0.15, 0.4, glm::length(aim.tilt) - 0.8 * patience_), 1.0, freedom);
    const double on_ball = glm::smoothstep(0.1, 0.5, -hold.tilt.x);
    const double yaw = std::clamp(glm::mix(hold.yaw, aim.yaw, 0.5 * std::max(freedom, 0.5 * on_ball)),
                                  aim.yaw - most_held_rad, aim.yaw + most_held_rad);
    const Vec3 about_ball = (1 - freedom) * (yawed(hold.yaw) * shape_.ball - yawed(yaw) * shape_.ball);
    hold.yaw = yaw;
    hold.place = target + clamp_length(place + about_ball - target, size_ * farthest_held_m);

    // A foot that moves is lifted, whatever the aim says, or it would skate.
    const double least_lift = std::min(0.6 * glm::distance(place, pinned), 0.03 * size_);
    hold.place.y = std::max(freedom * aim.place.y, least_lift * (1 - (*last_aims_)[side].tracked));
}

double Footwork::stride_seconds() const {
    return 0.36 / (1 + 0.3 * glm::length(drift_) / size_);
}

void Footwork::advance_stride(const std::array<FootAim, 2>& aims, double seconds) {
    constexpr double calming_s = 0.6;
    double seconds_free = seconds;
    restlessness_ = std::max(restlessness_ - seconds / calming_s, 0.0);
    if (stride_) {
        stride_->done += seconds / stride_seconds();
        seconds_free = (stride_->done - 1) * stride_seconds();
        restlessness_ = 1;
        place_striding_foot(aims[stride_->side].hold);
        if (seconds_free >= 0) {
            stride_.reset();
        }
    }
    start_stride(aims, seconds, seconds_free);
}

/// A stride starts at the very instant that it was due, which lies between two calls.
void Footwork::start_stride(const std::array<FootAim, 2>& aims, double seconds, double seconds_free) {
    constexpr double foresight_s = 0.15;
    const double farthest = size_ * glm::mix(0.16 * (1 + patience_), 0.09, restlessness_);
    const double most_turn = glm::radians(glm::mix(65.0, 25.0, restlessness_));
    const std::array before = strains_;
    for (std::size_t side = 0; side < feet_.size(); ++side) {
        const Foothold& aim = aims[side].hold;
        const Vec3 lag = across(aim.place + foresight_s * drift_ - feet_[side].hold.place, up);
        strains_[side] = std::hypot(glm::length(lag) / farthest, (aim.yaw - feet_[side].hold.yaw) / most_turn);
        // Of two feet that are as far behind, the one on the side that the body moves to goes first, or they would
        // cross.
        strains_[side] += 0.3 * glm::dot(across(aim.place - aims[1 - side].hold.place, up), lag) / (farthest * size_);
    }
    const std::size_t side = strains_[0] > strains_[1] ? 0 : 1;
    const bool may_lift = feet_[side].freedom < 0.3 && (feet_[1 - side].freedom < 0.3 || aims[1 - side].tracked > 0.5);
    if (stride_ || strains_[side] <= 1 || !may_lift) {
        return;
    }
    const double overdue = before[side] < 1 ? (strains_[side] - 1) / (strains_[side] - before[side]) : 1;
    stride_ = {side, feet_[side].hold, std::min(overdue * seconds, seconds_free) / stride_seconds()};
    place_striding_foot(aims[side].hold);
}

void Footwork::place_striding_foot(const Foothold& aim) {
    const double done = std::min(stride_->done, 1.0);
    const double eased = glm::smoothstep(0.0, 1.0, done);
    const double arch = std::sin(half_turn * done);
    const double pace = std::min(glm::length(drift_) / size_, 1.5);
    PlacedFoot& foot = feet_[stride_->side];
    // It lands as far ahead of the body as the other foot will fall behind.
    const Vec3 landing = across(aim.place, up) + drift_ * stride_seconds() * (1.5 - stride_->done);
    foot.hold.place =
        glm::mix(across(stride_->from.place, up), landing, eased) + size_ * (0.04 + 0.02 * pace) * arch * up;
    foot.hold.yaw = glm::mix(stride_->from.yaw, aim.yaw, eased);
    // The toes leave last, and the heel lands first.
    const double forward = std::clamp((yawed(-aim.yaw) * drift_).z / -size_, 0.0, 1.0);
    foot.hold.tilt.x -= arch * (0.15 + forward * (0.9 - 1.7 * done));
    foot.freedom = std::max(foot.freedom, arch);
}

} // namespace marionette::ik
