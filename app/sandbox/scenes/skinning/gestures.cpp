#include "app/sandbox/scenes/skinning/subjects.hpp"

#include "ik/body/fingers.hpp"

#include <cmath>

namespace marionette::sandbox::skinning {
namespace {

/// From 0 to 1 and back in each period, resting a while at both.
double there_and_back(double seconds, double period) {
    return glm::smoothstep(0.08, 0.85, 1 - std::abs(1 - 2 * std::fmod(seconds / period, 1.0)));
}

/// The fingers open one by one from the index, the thumb last, and then all close.
ik::DigitCurls counting(double seconds) {
    constexpr double beat_s = 0.8;
    constexpr double beats = 7;
    const double beat = std::fmod(seconds / beat_s, beats);
    ik::DigitCurls curls{};
    for (std::size_t digit = 0; digit < curls.size(); ++digit) {
        const auto opens_at = static_cast<double>(digit == 0 ? curls.size() : digit);
        const double open =
            glm::smoothstep(opens_at - 0.45, opens_at, beat) - glm::smoothstep(beats - 0.7, beats, beat);
        curls[digit] = 1 - 2 * open;
    }
    return curls;
}

void pose_arm(Gesture gesture, double seconds, const Skeleton& skeleton, Pose& pose) {
    const auto turn = [&](std::string_view name, const Quat& rotation) {
        if (const std::optional<int> joint = skeleton.find(name)) {
            pose[*joint].orientation = rotation;
        }
    };
    const double phase = full_turn * seconds / 1.1;
    const double waving = gesture == Gesture::wave ? 1 : 0;
    ik::DigitCurls curls = counting(seconds);
    for (std::size_t digit = 0; digit < curls.size() && gesture != Gesture::count; ++digit) {
        const auto lag = static_cast<double>(digit == 0 ? curls.size() : curls.size() - 1 - digit);
        curls[digit] = gesture == Gesture::wave ? -0.8 + 0.2 * std::sin(phase - 1.6 - 0.3 * lag)
                                                : 2 * there_and_back(seconds + 0.25 - 0.05 * lag, 3) - 1;
    }
    turn("elbow", euler_rotation({glm::radians(60 + waving * 13 * std::sin(phase)), 0, 0}));
    turn("wrist", euler_rotation({glm::radians(waving * 18 * std::sin(phase - 0.8)), 0, glm::radians(10.0)}));
    const FingerTurns fingers = ik::curl_digits(curls);
    for (std::size_t digit = 0; digit < fingers.size(); ++digit) {
        for (std::size_t joint = 0; joint < fingers[digit].size(); ++joint) {
            turn(std::string(ik::digit_names[digit]) + '_' + static_cast<char>('1' + joint), fingers[digit][joint]);
        }
    }
}

} // namespace

void perform(Gesture gesture, double seconds, const Skeleton& skeleton, Pose& pose) {
    constexpr int upper_bone = 1;
    constexpr double period_s = 6;
    // It starts a third of the way through, so that the methods already differ in the first frame.
    const double share = there_and_back(seconds + 0.33 * period_s, period_s);
    if (gesture == Gesture::twist) {
        pose[upper_bone].orientation = euler_rotation({0, glm::radians(175.0) * share, 0});
    } else if (gesture == Gesture::bend) {
        pose[upper_bone].orientation = euler_rotation({0, 0, glm::radians(-115.0) * share});
    } else {
        pose_arm(gesture, seconds, skeleton, pose);
    }
}

} // namespace marionette::sandbox::skinning
