#pragma once

#include "ik/skeleton/segment.hpp"

#include <optional>
#include <span>

namespace marionette::game {

// A sword is a grip pose. Its blade runs from there along -Z, with its edges toward +Y and -Y.
inline constexpr double blade_length = 0.9; // Of all but the longsword.
inline constexpr double blade_thickness = 0.01;

using ik::Capsule, ik::closest_points, ik::Segment;

[[nodiscard]] inline Vec3 pointing(const Rigid& sword) {
    return sword.orientation * Vec3{0, 0, -1};
}

[[nodiscard]] inline Vec3 tip_of(const Rigid& sword, double length = blade_length) {
    return sword.position + length * pointing(sword);
}

[[nodiscard]] inline Segment blade_of(const Rigid& sword, double length = blade_length) {
    return {sword.position, tip_of(sword, length)};
}

/// An upper bound on how far any point of the blade moves between two poses.
[[nodiscard]] double travel(const Rigid& from, const Rigid& to, double length = blade_length);

/// A sword's motion over one step, interpolated by `blend`.
struct Motion {
    Rigid from;
    Rigid to;
    double length = blade_length;
};

struct Contact {
    double fraction = 0; ///< When in the step, from 0 to 1.
    Vec3 position{0};
    double along = 0; ///< Metres from the swept sword's grip.
    bool on_shield = false;
};

struct Swept {
    Rigid sword;                          ///< Its final pose: the requested one, unless it was stopped.
    std::optional<Contact> guard_contact; ///< The first contact with the other blade or the shield.
    std::optional<Contact> body_contact;  ///< The first entry into the body from outside.
    bool in_body = true;                  ///< At the end of the step.
};

/// Continuous collision detection of a sword against another sword, a body and a shield. It passes through the body,
/// but slides along the other two, which do not yield. At any speed, only a graze under a millimetre deep can be
/// missed. Give the last step's `in_body`, so that a body that has since moved onto the blade counts as entered.
[[nodiscard]] Swept sweep(const Motion& sword, const Motion& other, std::span<const Capsule> body,
                          std::span<const Capsule> shield = {}, bool was_in_body = true);

} // namespace marionette::game
