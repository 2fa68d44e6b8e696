#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace marionette::sandbox::check {

/// As a take spells them.
inline constexpr std::array<std::string_view, 6> control_names{"trigger", "squeeze",   "stick",
                                                               "primary", "secondary", "menu"};

/// What a headset check has found so far. Pairs are left and right, and an answer that was never given is empty.
struct Findings {
    std::optional<bool> hands_match;
    std::array<std::array<bool, control_names.size()>, 2> pressed{};
    std::optional<double> eye_height;
    std::optional<double> grip_on_floor; ///< Its height, in metres.
    std::array<std::optional<bool>, 2> buzzes;
    std::array<std::size_t, 2> frames_untracked{};
    std::vector<double> frame_seconds;   ///< From each display time to the next, while the headset was worn.
    bool buttons_were_asked_for = false; ///< For the whole of their step.
    bool is_complete = false;
};

} // namespace marionette::sandbox::check
