#include "ik/body/fingers.hpp"

#include <marionette/geometry.hpp>

#include <algorithm>

namespace marionette {
using namespace ik;
namespace {

/// In degrees. A digit's first joint also spreads toward the thumb and rolls; the other two only bend.
struct DigitAngles {
    double spread;
    double roll;
    std::array<double, 3> bends;
};
using HandAngles = std::array<DigitAngles, digit_names.size()>;

constexpr std::size_t index_finger = 1;

constexpr HandAngles stretched{{
    {72, 30, {-38, 2, -4}},
    {13, 0, {0, 2, 0}},
    {2, 0, {0, 2, 0}},
    {-9, 0, {0, 3, 0}},
    {-22, 0, {0, 3, 0}},
}};

constexpr HandAngles relaxed{{
    {88, 47, {-62, 20, 16}},
    {6, 0, {14, 20, 10}},
    {1, 0, {17, 26, 13}},
    {-4, 0, {20, 30, 15}},
    {-11, 0, {22, 32, 17}},
}};

constexpr HandAngles closed{{
    {109, 63, {-69, 32, 50}},
    {-3, 3, {67, 95, 50}},
    {0, 0, {71, 95, 51}},
    {2, -4, {72, 95, 50}},
    {5, -9, {73, 92, 52}},
}};

} // namespace

FingerTurns ik::curl_digits(const DigitCurls& curls) {
    FingerTurns turns;
    for (std::size_t digit = 0; digit < turns.size(); ++digit) {
        const double curl = curls[digit];
        for (std::size_t joint = 0; joint < turns[digit].size(); ++joint) {
            const auto angles = [&](const DigitAngles& of) {
                return joint == 0 ? Vec3{of.spread, of.roll, -of.bends[0]} : Vec3{0, 0, -of.bends[joint]};
            };
            const Vec3 degrees =
                glm::mix(angles(relaxed[digit]), angles((curl < 0 ? stretched : closed)[digit]), std::abs(curl));
            turns[digit][joint] = joint == 0 ? euler_rotation(glm::radians(degrees))
                                             : glm::angleAxis(glm::radians(degrees.z), Vec3{0, 0, 1});
        }
    }
    return turns;
}

FingerTurns ik::curl_round_handle(double trigger, double squeeze, const Quat& hand_in_grip) {
    constexpr DigitCurls opening{0.6, 0.6, 0.3, 0.1, 0};
    const double slant = std::max((hand_in_grip * Vec3{0, 1, 0}).z, 0.0);
    DigitCurls curls{};
    for (std::size_t digit = 0; digit < curls.size(); ++digit) {
        const double pull = digit == index_finger ? trigger : squeeze;
        curls[digit] = pull > 0 ? std::min(pull, 1.0) * (1 - opening[digit] * slant) : 0;
    }
    return curl_digits(curls);
}

FingerTurns curl_fingers(double trigger, double squeeze) {
    return curl_round_handle(trigger, squeeze, {1, 0, 0, 0});
}

} // namespace marionette
