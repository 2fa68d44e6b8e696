#pragma once

#include <marionette/geometry.hpp>

#include <optional>
#include <span>

namespace marionette::game {

// A sword is a grip pose. Its blade runs from there along -Z.
inline constexpr double blade_length = 0.9;
inline constexpr double blade_thickness = 0.01;

struct Segment {
    Vec3 from{0};
    Vec3 to{0};
};

struct Capsule {
    Segment axis;
    double radius = 0;
};

[[nodiscard]] inline Vec3 pointing(const Rigid& sword) {
    return sword.orientation * Vec3{0, 0, -1};
}

[[nodiscard]] inline Vec3 tip_of(const Rigid& sword) {
    return sword.position + blade_length * pointing(sword);
}

[[nodiscard]] inline Segment blade_of(const Rigid& sword) {
    return {sword.position, tip_of(sword)};
}

/// The shortest segment that joins `a` to `b`.
[[nodiscard]] Segment closest_points(const Segment& a, const Segment& b);

/// An upper bound on how far any point of the blade moves between two poses.
[[nodiscard]] double travel(const Rigid& from, const Rigid& to);

/// A sword's motion over one step, interpolated by `blend`.
struct Move {
    Rigid from;
    Rigid to;
};

struct Contact {
    double fraction = 0; ///< When in the step, from 0 to 1.
    Vec3 position{0};
    double along = 0; ///< Metres from the swept sword's grip.
};

struct Swept {
    Rigid sword;                          ///< Its final pose: the requested one, unless the other blade stopped it.
    std::optional<Contact> blade_contact; ///< The first contact with the other blade.
    std::optional<Contact> body_contact;  ///< The first entry into the body from outside.
};

/// Continuous collision detection of a sword against another sword and a body. It passes through the body, but slides
/// along the other blade, which does not yield. At any speed, only a graze under a millimetre deep can be missed.
[[nodiscard]] Swept sweep(const Move& sword, const Move& other, std::span<const Capsule> body);

} // namespace marionette::game
