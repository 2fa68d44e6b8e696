#pragma once

#include <marionette/geometry.hpp>

#include <array>
#include <optional>

namespace marionette::ik {

/// Procedural stepping: both feet stay planted, and step one at a time once the body has moved away.
class Footwork {
public:
    /// `targets` are the ideal poses of the soles, left first: level, on the floor, with the toes toward -Z. Returns
    /// their actual poses, `seconds` after the last call. If the body teleports, the feet snap to their targets.
    const std::array<Rigid, 2>& step(const std::array<Rigid, 2>& targets, double seconds);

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
