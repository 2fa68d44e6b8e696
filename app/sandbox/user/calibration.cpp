#include "app/sandbox/user/calibration.hpp"

#include "app/sandbox/user/grabber.hpp"

#include <utility>

namespace marionette::sandbox {

constexpr double prompt_s = 20;
constexpr double beyond_m = 0.05;
constexpr int overreaches_before_offer = 4;

void Calibration::begin() {
    asked_ = offer_made_ = true;
    seconds_left_ = prompt_s;
    prompt_ = "Stand tall, stretch both arms and wrists straight out to the sides, and pull a trigger";
}

std::optional<Profile> Calibration::step(const Input& input, const BodyPose& body, bool turns_hands, double dt) {
    count_overreach(input, body);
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
        prompt_ = "Both arms straight out to the sides, level with your shoulders; then pull a trigger again";
    }
    return profile;
}

void Calibration::count_overreach(const Input& input, const BodyPose& body) {
    for (const std::size_t side : both_sides) {
        const bool beyond = input.hands[side].tracked && body.arms[side].overreach > (beyond_[side] ? 0 : beyond_m);
        overreaches_ += !std::exchange(beyond_[side], beyond) && beyond ? 1 : 0;
    }
    if (overreaches_ >= overreaches_before_offer && !std::exchange(offer_made_, true)) {
        seconds_left_ = prompt_s;
        prompt_ = "Your arms are longer than these. To calibrate, stretch both out to the sides and pull a trigger";
    }
}

} // namespace marionette::sandbox
