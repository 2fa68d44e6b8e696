#include "app/sandbox/user/user.hpp"

#include "ik/body/heading.hpp"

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
        device.step(hand.tracked ? std::optional(hand.grip) : std::nullopt, hand.buttons, sensed, dt);
        if (!device.tracked()) {
            hand = {.grip = device.pose(), .aim = before.hands[side].aim};
        }
        hand.buttons = device.buttons();
    }
    if (sensed.space_moved) {
        figure_.reset();
    }
    if (sensed.head_tracked && !std::exchange(head_seen_, true)) {
        figure_.set_profile(profile_); // So that proportions are guessed from the real head, not the default one.
    }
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

void User::step_body(const std::optional<HeldTool>& tool, SolverKind solver, double dt) {
    std::array<figure::HandPose, 2> poses;
    for (const std::size_t side : both_sides) {
        const HandInput& hand = input_.hands[side];
        poses[side] = {grips_[side], hand.buttons.trigger, hand.buttons.squeeze, hand.joints ? &*hand.joints : nullptr};
    }
    if (tool) {
        poses[tool->hand] = {.grip = tool->grip, .trigger = 1, .squeeze = 1};
    }
    figure_.step(input_.head, poses, solver, dt);
}

std::optional<Profile> User::step_calibration(double dt) {
    const std::optional<Profile> measured = calibration_.step(input_, figure_.pose(), dt);
    if (measured) {
        set_profile(*measured);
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
