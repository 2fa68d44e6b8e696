#pragma once

#include <marionette/retarget.hpp>

namespace marionette::ik {

inline constexpr std::array<std::string_view, std::tuple_size_v<FingerTurns>> digit_names{"thumb", "index", "middle",
                                                                                          "ring", "little"};

/// For each digit: -1 is stretched out, 0 relaxed and 1 closed.
using DigitCurls = std::array<double, digit_names.size()>;
[[nodiscard]] FingerTurns curl_digits(const DigitCurls& curls);

/// `curl_fingers`, for a hand that is turned by `hand_in_grip`. A slanting handle lies farther out along the index
/// finger and the thumb, which therefore close less.
[[nodiscard]] FingerTurns curl_round_handle(double trigger, double squeeze, const Quat& hand_in_grip);

} // namespace marionette::ik
