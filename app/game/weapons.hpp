#pragma once

#include "app/game/sweep.hpp"

#include <array>

namespace marionette::game {

/// What a fighter carries.
struct Weapons {
    double length = blade_length;
    int damage = 25; ///< Of a committed blow with the edge or the point. With 0, it only grazes.
    /// Its cuts beat aside a blade that meets them with its foible, the third nearest the tip.
    bool two_handed = false;
    bool buckler = false;
};

inline constexpr double buckler_radius = 0.2;
/// In the frame of the grip that holds it. It faces -Y, past the knuckles.
inline constexpr Vec3 buckler_centre{0, -0.06, 0};

using BucklerBars = std::array<Capsule, 9>;

/// The buckler's disc, as bars that lie side by side with no gap. They are closer where the rim curves most.
[[nodiscard]] inline BucklerBars buckler_bars(const Rigid& grip) {
    constexpr double radius = 0.032;
    BucklerBars bars;
    for (std::size_t bar = 0; bar < bars.size(); ++bar) {
        constexpr double rim = buckler_radius - radius;
        const double x = rim * std::sin(0.34 * (static_cast<double>(bar) - 4));
        const double half = std::sqrt(rim * rim - x * x);
        bars[bar] = {{grip * (buckler_centre + Vec3{x, 0, -half}), grip * (buckler_centre + Vec3{x, 0, half})}, radius};
    }
    return bars;
}

} // namespace marionette::game
