#pragma once

#include "ik/body/arm_pose.hpp"

#include <array>
#include <optional>

namespace marionette {

/// One person's measures, in metres. The defaults are those of someone with their eyes at 1.6 m.
struct Proportions {
    double eye_height = 1.6;      ///< Standing.
    double shoulder_width = 0.36; ///< Between the two joints.
    double upper_arm = 0.30;
    double forearm = 0.25;
    Vec3 wrist_in_grip = wrist_in_right_grip; ///< Of the right hand; negate x for the left.

    [[nodiscard]] double arm() const { return upper_arm + forearm; }
};

/// What is known of someone. The rest is guessed from eye height.
struct Profile {
    std::optional<double> eye_height;
    std::optional<double> shoulder_width;
    std::optional<double> upper_arm;
    std::optional<double> forearm;
    std::optional<Vec3> wrist_in_grip;
    bool seated = false; ///< Wherever the head is first seen counts as upright.
};

/// `seen_eye_height` stands in for the profile's. One that no standing adult has, as when seated or with no floor,
/// gives the defaults.
[[nodiscard]] Proportions proportions_for(const Profile& profile, double seen_eye_height);

/// Measures someone who looks ahead with both arms stretched out to the sides. Nothing if they do not.
[[nodiscard]] std::optional<Profile> calibrate(const Rigid& head, const std::array<Rigid, 2>& grips);

} // namespace marionette
