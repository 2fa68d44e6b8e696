#pragma once

#include <marionette/geometry.hpp>

#include <array>
#include <optional>

namespace marionette::ik {

/// Two feet that stay planted, and step one at a time when the body has left them behind.
class Footwork {
public:
    /// `homes` are where the soles would best be now, left first: level, on the floor, with the toes toward -Z.
    /// Gives where they are, `seconds` after the last step. A body that jumps far takes its feet along at once.
    const std::array<Rigid, 2>& step(const std::array<Rigid, 2>& homes, double seconds);

private:
    struct Stride {
        std::size_t side = 0;
        Rigid from;
        double done = 0; ///< From 0 to 1.
    };

    std::optional<Vec3> last_middle_;
    Vec3 velocity_{0};
    std::optional<Stride> stride_;
    std::array<Rigid, 2> feet_;
};

} // namespace marionette::ik
