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

/// The shortest segment from a point of `a` to a point of `b`.
[[nodiscard]] Segment bridge(const Segment& a, const Segment& b);

/// No point of the blade goes farther than this as it is blended from one pose to the other.
[[nodiscard]] double travel(const Rigid& from, const Rigid& to);

/// A sword's motion over one step: in a straight line, turning the short way.
struct Move {
    Rigid from;
    Rigid to;
};

struct Contact {
    double share = 0; ///< Of the step, from 0 to 1.
    Vec3 position{0};
    double along = 0; ///< Metres from the swept sword's grip.
};

struct Swept {
    Rigid sword;                  ///< Where it ends: where it was sent, unless the other blade was in the way.
    std::optional<Contact> steel; ///< Its first touch of the other blade.
    std::optional<Contact> flesh; ///< Where it first enters the body from outside.
};

/// Moves a sword past another, which does not give way, and through a body. It stops at the other blade and slides
/// along it. However fast either goes, only a graze under a millimetre deep can be missed.
[[nodiscard]] Swept sweep(const Move& sword, const Move& other, std::span<const Capsule> body);

} // namespace marionette::game
