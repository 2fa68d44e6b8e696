#include "app/sandbox/user/user.hpp"

#include "app/sandbox/user/bare_hands.hpp"
#include "ik/body/heading.hpp"
#include "ik/body/sides.hpp"

#include <utility>

namespace marionette::sandbox {

User::User(MeshLibrary& meshes, const std::filesystem::path& assets, const figure::Humanoid* avatar,
           const std::optional<Profile>& profile)
    : profile_(profile.value_or(Profile{})), figure_(meshes, assets, avatar), calibration_(profile.has_value()) {
    figure_.set_profile(profile_);
}

void User::track(const Input& sensed, double dt) {
    const Input before = std::exchange(input_, sensed);
    for (const std::size_t side : both_sides) {
        HandInput& hand = input_.hands[side];
        TrackedDevice& device = hands_[side];
        device.step(hand.tracked ? std::optional(hand.grip) : std::nullopt, hand.estimated, hand.buttons, sensed, dt);
        if (!device.tracked()) {
            hand = {.grip = device.pose(), .aim = before.hands[side].aim, .palm = before.hands[side].palm};
        }
        hand.buttons = device.buttons();
    }
    for (std::size_t slot = 0; slot < trackers_.size(); ++slot) {
        TrackerState& tracker = input_.trackers[slot];
        trackers_[slot].step(tracker.tracked ? std::optional(tracker.pose) : std::nullopt, tracker.estimated, {},
                             sensed, dt);
        tracker.tracked = trackers_[slot].tracked();
    }
    if (sensed.space_moved) {
        figure_.reset();
    }
    measured_again_ = remeasures_ && stature_.has_changed(input_, dt);
    if (measured_again_ || (sensed.head_tracked && !std::exchange(head_seen_, true))) {
        figure_.set_profile(profile_); // So that proportions are guessed from the real head, not the default one.
    }
}

/// As for a right hand. Nothing if the profile's own holds.
std::optional<Rigid> User::wrist_in_grip(std::size_t side) const {
    const HandInput& hand = input_.hands[side];
    if (profile_.hand_in_grip && is_bare(side, hand)) {
        return Rigid{wrist_in_right_grip}; // A bare hand, for which a turn measured on a controller is wrong.
    }
    // A wrist with no turn beside it was measured for a hand with none.
    const bool is_stated = profile_.hand_in_grip || profile_.wrist_in_grip;
    return hand.palm && !is_stated ? std::optional(hand_from_palm(ik::as_right(side, *hand.palm))) : std::nullopt;
}

void User::step_hands(std::span<Target> targets, double dt, Feedback& feedback) {
    for (Target& target : targets) {
        target.highlighted = false;
    }
    // A hand that has never been tracked is held out in front of the body.
    const RigState standing = standing_rig();
    const Quat facing = dt > 0 ? figure_.body().steady_neck().orientation : ik::levelled(input_.head).orientation;
    const Rigid here_from_standing = Rigid{input_.head.position, facing} * inverse(standing.head);
    for (const std::size_t side : both_sides) {
        grips_[side] = hands_[side].shown_pose().value_or(here_from_standing * standing.hands[side].grip);
        grabbers_[side].step(grips_[side], input_.hands[side], dt, targets, feedback);
    }
}

void User::step_body(const std::optional<HeldTool>& tool, const std::optional<HeldTool>& second_tool, SolverKind solver,
                     double dt) {
    std::array<figure::HandPose, 2> poses;
    for (const std::size_t side : both_sides) {
        const HandInput& hand = input_.hands[side];
        poses[side] = {grips_[side], hand.buttons.trigger, hand.buttons.squeeze, hand.joints ? &*hand.joints : nullptr};
    }
    for (const std::optional<HeldTool>& held : {second_tool, tool}) {
        if (held) {
            poses[held->hand] = {.grip = held->grip, .trigger = 1, .squeeze = 1};
        }
    }
    for (const std::size_t side : both_sides) {
        poses[side].wrist = wrist_in_grip(side);
    }
    figure_.step(input_.head, poses, solver, dt, by_role(input_.trackers, profile_));
}

std::optional<Profile> User::step_calibration(double dt) {
    const std::optional<Profile> measured = calibration_.step(input_, figure_.pose(), profile_, remeasures_, dt);
    if (measured) {
        set_profile(*measured);
        calibration_.ignore_spare_trackers();
    }
    return measured;
}

void User::set_profile(const Profile& profile) {
    profile_ = profile;
    figure_.set_profile(profile);
    calibration_ = Calibration(true);
}

void User::forget_targets() {
    for (Grabber& grabber : grabbers_) {
        grabber.release_clutch();
    }
}

} // namespace marionette::sandbox
