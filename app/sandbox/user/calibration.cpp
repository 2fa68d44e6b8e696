#include "app/sandbox/user/calibration.hpp"

#include "app/sandbox/user/grabber.hpp"

#include <utility>

namespace marionette::sandbox {

constexpr double prompt_s = 20;
constexpr double beyond_m = 0.05;
constexpr int overreaches_before_offer = 4;

namespace {

/// With no trackers on, what was known of them and of the legs is kept for another day.
Profile with_trackers(Profile profile, const Input& input, const Profile& before) {
    std::vector<Rigid> poses;
    std::vector<std::string_view> names;
    for (std::size_t slot = 0; slot < input.trackers.size(); ++slot) {
        if (input.trackers[slot].tracked) {
            poses.push_back(input.trackers[slot].pose);
            names.push_back(device_name(input.trackers, slot));
        }
    }
    if (poses.empty()) {
        for (const auto length : {&Profile::thigh, &Profile::shin, &Profile::foot, &Profile::hip_width}) {
            profile.*length = before.*length;
        }
        profile.mounts = before.mounts;
        profile.tracker_devices = before.tracker_devices;
        return profile;
    }
    TrackerCalibration found =
        calibrate_trackers(profile, input.head, {input.hands[left].grip, input.hands[right].grip}, poses);
    for (std::size_t tracker = 0; tracker < poses.size(); ++tracker) {
        if (const std::optional<TrackerRole> role = found.roles[tracker]) {
            found.profile.tracker_devices[*role] = names[tracker];
        }
    }
    return found.profile;
}

} // namespace

void Calibration::begin() {
    asked_ = offer_made_ = true;
    seconds_left_ = prompt_s;
    prompt_ = {"Stand tall, stretch both arms and wrists straight out to the sides, and pull a trigger",
               "Stand tall, stretch both arms and wrists straight out to the sides, and press F",
               "Stand tall, stretch both arms and wrists straight out to the sides, and pinch"};
}

std::string_view Calibration::prompt(bool by_mouse) const {
    if (!waiting()) {
        return {};
    }
    return by_mouse ? prompt_.for_mouse : bare_.both() ? prompt_.for_bare_hands : prompt_.for_controllers;
}

std::optional<Profile> Calibration::step(const Input& input, const BodyPose& body, const Profile& current,
                                         bool turns_hands, double dt) {
    bare_.note(input);
    count_overreach(input, body);
    offer_for_trackers(input, current);
    const auto& [left_hand, right_hand] = input.hands;
    const bool down = is_pressed(std::max(left_hand.buttons.trigger, right_hand.buttons.trigger), trigger_down_);
    const bool pulled = !std::exchange(trigger_down_, down) && down;
    seconds_left_ -= dt;
    if (!waiting() || !pulled) {
        return std::nullopt;
    }
    const bool seen = input.head_tracked && left_hand.tracked && right_hand.tracked;
    const std::array grips{left_hand.grip, right_hand.grip};
    const Rigid hand = right_hand.palm ? hand_from_palm(*right_hand.palm) : Rigid{wrist_in_right_grip};
    const std::optional<Profile> profile = !seen         ? std::nullopt
                                           : turns_hands ? calibrate(input.head, grips, hand)
                                                         : calibrate(input.head, grips);
    if (profile) {
        seconds_left_ = 0;
    } else if (asked_) {
        prompt_ = {"Both arms straight out to the sides, level with your shoulders; then pull a trigger again",
                   "Both arms straight out to the sides, level with your shoulders; then press F again",
                   "Both arms straight out to the sides, level with your shoulders; then pinch again"};
    }
    return profile ? std::optional(with_trackers(*profile, input, current)) : std::nullopt;
}

void Calibration::offer_for_trackers(const Input& input, const Profile& current) {
    for (std::size_t slot = 0; slot < input.trackers.size() && !tracker_offer_made_; ++slot) {
        if (input.trackers[slot].tracked && !role_of(input.trackers, slot, current)) {
            tracker_offer_made_ = true;
            seconds_left_ = prompt_s;
            prompt_ = {
                "To use your trackers, stand with your toes ahead, stretch both arms out to the sides and pull a "
                "trigger",
                "To use your trackers, stand with your toes ahead, stretch both arms out to the sides and press F",
                "To use your trackers, stand with your toes ahead, stretch both arms out to the sides and pinch"};
        }
    }
}

void Calibration::count_overreach(const Input& input, const BodyPose& body) {
    for (const std::size_t side : both_sides) {
        const bool beyond = input.hands[side].tracked && body.arms[side].overreach > (beyond_[side] ? 0 : beyond_m);
        overreaches_ += !std::exchange(beyond_[side], beyond) && beyond ? 1 : 0;
    }
    if (overreaches_ >= overreaches_before_offer && !std::exchange(offer_made_, true)) {
        seconds_left_ = prompt_s;
        prompt_ = {"Your arms are longer than these. To calibrate, stretch both out to the sides and pull a trigger",
                   "Your arms are longer than these. To calibrate, stretch both out to the sides and press F",
                   "Your arms are longer than these. To calibrate, stretch both out to the sides and pinch"};
    }
}

} // namespace marionette::sandbox
