#include "app/cli/take_follower.hpp"

#include "app/sandbox/user/tracked_device.hpp"
#include "engine/platform/log.hpp"

#include <fmt/format.h>

namespace marionette::cli {

const BodyPose& TakeFollower::follow(RigState rig, double seconds) {
    drop_stale_estimates(rig, seconds);
    warn_of_spare_trackers(rig);
    if (!std::exchange(has_started_, true) || rig.head_tracked) {
        input_.head = rig.head;
    }
    for (const std::size_t side : both_sides) {
        input_.grips[side] = rig.hands[side].tracked ? std::optional(rig.hands[side].grip) : std::nullopt;
    }
    input_.trackers = by_role(rig.trackers, profile_);
    for (std::size_t role = 0; roles_ && role < input_.trackers.size(); ++role) {
        input_.trackers[role] = (*roles_)[role] ? input_.trackers[role] : std::nullopt;
    }
    const BodyPose& pose = body_.follow(input_, seconds);
    if (!has_outgrown(pose, seconds)) {
        return pose;
    }
    body_ = Body(profile_);
    return body_.follow(input_, seconds);
}

void TakeFollower::drop_stale_estimates(RigState& rig, double seconds) {
    auto* elapsed = seconds_estimated_.begin();
    const auto check = [&](auto& device) {
        *elapsed = device.estimated ? *elapsed + seconds : 0;
        device.tracked &= *elapsed++ <= sandbox::longest_estimate_s;
    };
    std::ranges::for_each(rig.hands, check);
    std::ranges::for_each(rig.trackers, check);
}

void TakeFollower::warn_of_spare_trackers(const RigState& rig) {
    for (std::size_t slot = 0; slot < rig.trackers.size() && !has_warned_; ++slot) {
        if (rig.trackers[slot].tracked && !role_of(rig.trackers, slot, profile_)) {
            has_warned_ = true;
            platform::log_warning(fmt::format("the tracker '{}' has no role, so it is not followed; give --profile the "
                                              "profile that calibration saved",
                                              device_name(rig.trackers, slot)));
        }
    }
}

/// Feet that stay off the floor for longer than a jump show that the person was stooping when their height was guessed.
bool TakeFollower::has_outgrown(const BodyPose& pose, double seconds) {
    constexpr double least_height_m = 0.08;
    constexpr double longest_jump_s = 1;
    const auto is_aloft = [&](BodyJoint toes, TrackerRole foot) {
        return pose.joints[toes].position.y > pose.floor + least_height_m && !input_.trackers[foot];
    };
    const bool hangs = !profile_.eye_height && !profile_.seated &&
                       input_.head.position.y > pose.floor + body_.proportions().eye_height + least_height_m &&
                       is_aloft(BodyJoint::left_toes, TrackerRole::left_foot) &&
                       is_aloft(BodyJoint::right_toes, TrackerRole::right_foot) &&
                       proportions_for(profile_, input_.head.position.y).eye_height > body_.proportions().eye_height;
    seconds_aloft_ = hangs ? seconds_aloft_ + seconds : 0;
    return seconds_aloft_ > longest_jump_s;
}

} // namespace marionette::cli
