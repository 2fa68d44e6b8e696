#pragma once

#include "engine/input/rig_state.hpp"

#include <marionette/retarget.hpp>

namespace marionette::formats {

inline constexpr double sole_m = 0.02; ///< Below the lowest joint.

[[nodiscard]] inline Quat y_up_from_z_up() {
    return glm::angleAxis(-glm::half_pi<double>(), Vec3{1, 0, 0});
}

/// A joint that a device rides on.
struct Mount {
    int joint = no_joint;
    Quat joint_from_device{1, 0, 0, 0};
};

/// Where a headset, controllers and trackers would ride on a skeleton.
struct Person {
    Mount head;
    std::array<Mount, 2> hands;
    std::array<std::array<int, 3>, 2> arms{};              ///< Shoulder, elbow and wrist.
    std::optional<std::array<std::array<int, 4>, 2>> legs; ///< Hip, knee, ankle and toes, if they were found.
    std::array<Mount, tracker_names.size()> parts;         ///< What turns each tracker, if there are legs.
    RestingFigure figure;
    std::vector<int> flesh;       ///< The joints that can touch the floor, which a rig's controls and props cannot.
    Vec3 ball{0};                 ///< From the ankle of a foot that stands flat, in metres.
    double ankle_over_lowest = 0; ///< How far that foot's lowest joint is under its ankle.
    double metres_per_unit = 1;
    bool has_legs = false;
    bool rests_z_up = false;
};

/// `known` overrides the bones that are found.
[[nodiscard]] Result<Person> find_person(const Skeleton& skeleton, const BoneMap& known);

} // namespace marionette::formats
