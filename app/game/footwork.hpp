#pragma once

#include <marionette/geometry.hpp>

#include <array>
#include <optional>

namespace marionette::game {

/// Two feet, left first, of which one at most is off the floor. The other stays exactly where it was put.
class Footwork {
public:
    /// Poses are on the floor, under the ankles.
    explicit Footwork(const std::array<Rigid, 2>& feet) : feet_(feet) {}

    /// One tick. A foot steps when it is too far from its place in `wanted`, which moves at `velocity`.
    void step(const std::array<Rigid, 2>& wanted, const Vec3& velocity);

    /// Moves both, as for a teleport.
    void carry(const Rigid& new_from_old);

    [[nodiscard]] const std::array<Rigid, 2>& feet() const { return feet_; }

private:
    struct Stride {
        std::size_t side = 0;
        Rigid from;
        double done = 0;
    };

    std::array<Rigid, 2> feet_;
    std::optional<Stride> stride_;
};

} // namespace marionette::game
