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

/// For a figure whose fingers only curl: a bone's angle about `curl_axis`, which is in the right hand's frame.
[[nodiscard]] double curl_of(const FingerTurns& fingers, std::size_t digit, std::size_t bone);
[[nodiscard]] Vec3 curl_axis(std::size_t digit);

} // namespace marionette::ik
