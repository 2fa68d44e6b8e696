#pragma once

#include <marionette/retarget.hpp>

namespace marionette::ik {

inline constexpr std::array<std::string_view, std::tuple_size_v<FingerTurns>> digit_names{"thumb", "index", "middle",
                                                                                          "ring", "little"};

/// For each digit: -1 is stretched out, 0 relaxed and 1 closed.
using DigitCurls = std::array<double, digit_names.size()>;
[[nodiscard]] FingerTurns curl_digits(const DigitCurls& curls);

} // namespace marionette::ik
