#include "ik/body/hand_fit.hpp"

#include "ik/skeleton/rotation.hpp"

namespace marionette::ik {
namespace {

constexpr Vec3 along_bone{0, -1, 0};
constexpr Vec3 back_of_bone{1, 0, 0};
constexpr Vec3 curl_axis{0, 0, -1};
constexpr Quat no_turn{1, 0, 0, 0};

using DigitTurns = FingerTurns::value_type;

const FingerTurns& closed_hand() {
    static const FingerTurns turns = curl_digits({1, 1, 1, 1, 1});
    return turns;
}

/// From 0 when relaxed to 1 in a fist, by the bend of its two outer joints.
double closure(const FingerTurns& fingers, std::size_t digit) {
    static const FingerTurns relaxed = curl_digits({});
    const auto bend = [&](const FingerTurns& of) {
        return twist_angle(of[digit][1], curl_axis) + twist_angle(of[digit][2], curl_axis);
    };
    return std::clamp((bend(fingers) - bend(relaxed)) / (bend(closed_hand()) - bend(relaxed)), 0.0, 1.0);
}

DigitTurns bent_more(DigitTurns turns, double radians) {
    const Quat bend = glm::angleAxis(radians, curl_axis);
    return {turns[0], turns[1] * bend, turns[2] * bend};
}

/// From a digit's base to its tip.
Vec3 span_of(const DigitTurns& turns, const std::array<double, 3>& lengths) {
    Rigid end;
    for (std::size_t bone = 0; bone < turns.size(); ++bone) {
        end = end * Rigid{.orientation = turns[bone]} * Rigid{lengths[bone] * along_bone};
    }
    return end.position;
}

} // namespace

HandFit::HandFit(const RestingHand& hand) {
    // A joint's place does not tell which way its nail faces, so each digit is taken to rest rolled as ours does.
    const Quat thumbs_frame = curl_digits({-1})[0][0];
    for (std::size_t digit = 0; digit < hand.size(); ++digit) {
        digits_[digit] = fit_digit(hand[digit], digit == 0 ? thumbs_frame : no_turn);
    }
    fit_thumb_to_fist();
}

HandFit::Digit HandFit::fit_digit(const RestingDigit& resting, const Quat& usual_frame) {
    constexpr double shortest_m = 1e-4;
    constexpr double last_bones_share = 0.85; // Of the one before it.
    constexpr double sharpest_tip_cosine = 0.5;
    Digit digit;
    Quat frame = usual_frame;
    std::optional<Vec3> last_bone;
    for (std::size_t bone = 0; bone < resting.joints.size(); ++bone) {
        if (const std::optional<Vec3>& start = resting.joints[bone]) {
            digit.base = digit.base.value_or(*start);
            const auto* const next = std::find_if(resting.joints.begin() + bone + 1, resting.joints.end(),
                                                  [](const std::optional<Vec3>& joint) { return joint.has_value(); });
            Vec3 line = (next != resting.joints.end() ? *next : resting.tip).value_or(*start) - *start;
            // Exporters put the marker of a tip along the joint's own axis, which need not be along the finger.
            const bool is_astray =
                next == resting.joints.end() && last_bone &&
                glm::dot(line, *last_bone) < sharpest_tip_cosine * glm::length(line) * glm::length(*last_bone);
            if (glm::length(line) < shortest_m || is_astray) {
                line = last_bone ? last_bones_share * *last_bone : glm::length(*start) * (frame * along_bone);
            }
            frame = shortest_arc(frame * along_bone, line) * frame;
            digit.lengths[bone] = glm::length(line);
            last_bone = line;
        }
        digit.frames[bone] = frame;
    }
    return digit;
}

/// The thumb's tip goes on the middle bone of the second finger, or as far toward it from the first as it reaches.
void HandFit::fit_thumb_to_fist() {
    constexpr Range bends{glm::radians(-15.0), glm::radians(25.0)};
    constexpr int halvings = 20;
    const auto exists = [](const Digit& digit) { return digit.base.has_value(); };
    const Digit& thumb = digits_[0];
    const auto* const first = std::find_if(digits_.cbegin() + 1, digits_.cend(), exists);
    if (!thumb.base || first == digits_.cend()) {
        return;
    }
    const auto* second = std::find_if(first + 1, digits_.cend(), exists);
    second = second == digits_.cend() ? first : second;
    finger_under_thumb_ = second - digits_.cbegin();

    // Fingers are about as thick as their knuckles are apart.
    const Vec3 knuckle = first->base.value_or(Vec3(0));
    const double thickness = std::clamp(glm::distance(knuckle, second->base.value_or(knuckle)),
                                        0.17 * glm::length(knuckle), 0.35 * glm::length(knuckle));
    const auto place_on = [&](const Digit* finger) {
        const DigitTurns& turns = closed_hand()[finger - digits_.cbegin()];
        const Vec3 on_bone = span_of(turns, {finger->lengths[0], finger->lengths[1] / 2, 0});
        return finger->base.value_or(knuckle) + on_bone + turns[0] * turns[1] * (0.9 * thickness * back_of_bone) -
               *thumb.base;
    };
    const auto reach = [&](double bend) { return span_of(bent_more(closed_hand()[0], bend), thumb.lengths); };
    const auto last_true = [](Range range, const auto& holds) {
        for (int halving = 0; halving < halvings; ++halving) {
            const double middle = (range.min + range.max) / 2;
            (holds(middle) ? range.min : range.max) = middle;
        }
        return range.min;
    };
    const auto target_at = [&](double share) { return glm::mix(place_on(first), place_on(second), share); };
    const Vec3 target = target_at(
        last_true({0, 1}, [&](double share) { return glm::length(target_at(share)) < glm::length(reach(0)); }));
    thumb_bend_ = last_true(bends, [&](double bend) { return glm::length(reach(bend)) > glm::length(target); });
    thumb_swing_ = shortest_arc(reach(thumb_bend_), target);
}

FingerTurns HandFit::turns_from_rest(FingerTurns fingers) const {
    for (DigitTurns& digit : fingers) {
        std::ranges::transform(digit, digit.begin(), [](const Quat& turn) { return glm::normalize(turn); });
    }
    if (const double fist = closure(fingers, 0) * closure(fingers, finger_under_thumb_); fist > 0) {
        fingers[0] = bent_more(fingers[0], fist * thumb_bend_);
        fingers[0][0] = glm::slerp(no_turn, thumb_swing_, fist) * fingers[0][0];
    }
    for (std::size_t digit = 0; digit < fingers.size(); ++digit) {
        Quat posed = no_turn;
        for (std::size_t bone = 0; bone < fingers[digit].size(); ++bone) {
            posed *= fingers[digit][bone];
            fingers[digit][bone] = posed * glm::conjugate(digits_[digit].frames[bone]);
        }
    }
    return fingers;
}

} // namespace marionette::ik
