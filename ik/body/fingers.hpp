#pragma once

#include "ik/skeleton/rigid.hpp"

#include <array>
#include <string_view>

namespace marionette {

inline constexpr std::array<std::string_view, 5> digit_names{"thumb", "index", "middle", "ring", "little"};

/// For each digit of a right hand, the turns of its three joints from the hand outward, each in the frame before it.
/// The hand's frame is the grip's: a straight finger lies along -Y, and curls toward -X.
using FingerTurns = std::array<std::array<Quat, 3>, digit_names.size()>;

/// For each digit: -1 is stretched out, 0 relaxed and 1 closed.
using DigitCurls = std::array<double, digit_names.size()>;
[[nodiscard]] FingerTurns curl_digits(const DigitCurls& curls);

/// From relaxed at 0 to a fist round the grip's Z axis at 1: the index by `trigger`, and the rest by `squeeze`.
[[nodiscard]] FingerTurns curl_fingers(double trigger, double squeeze);

} // namespace marionette
