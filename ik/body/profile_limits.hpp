// What a profile from outside may hold.
#pragma once

#include <marionette/body.hpp>

namespace marionette::ik {

inline constexpr double farthest_wrist_m = 0.5;
inline constexpr double farthest_mount_m = 1;

struct ProfileLength {
    std::string_view key;
    std::optional<double> Profile::*field;
    double least;
    double most;
};

/// Wide enough for any person, and narrow enough to catch centimetres and inches.
inline constexpr std::array<ProfileLength, 8> profile_lengths{{{"eye_height", &Profile::eye_height, 0.3, 3},
                                                               {"shoulder_width", &Profile::shoulder_width, 0.1, 1},
                                                               {"upper_arm", &Profile::upper_arm, 0.08, 1},
                                                               {"forearm", &Profile::forearm, 0.08, 1},
                                                               {"thigh", &Profile::thigh, 0.08, 1},
                                                               {"shin", &Profile::shin, 0.08, 1},
                                                               {"foot", &Profile::foot, 0.02, 0.5},
                                                               {"hip_width", &Profile::hip_width, 0.03, 0.8}}};

} // namespace marionette::ik
