#pragma once

#include "ik/body/foot.hpp"

#include <array>
#include <optional>

namespace marionette::ik {

struct FootAim {
    Foothold hold;
    double contact = 0; ///< The log-odds that the foot bears on the floor.
    double tracked = 0; ///< At 1, a tracker holds the foot, so it is never pinned.
};

struct PlacedFoot {
    Foothold hold;      ///< Its yaw does not wrap.
    double freedom = 0; ///< From 0 while it is pinned to the floor, to 1 while it follows its aim.
};

/// Pins a foot to the floor while it bears on it. If the body moves on regardless, as when a joystick carries it, the
/// pinned feet catch up by steps, one at a time.
class Footwork {
public:
    /// `size` is 1 for a person of average height.
    Footwork(const FootShape& shape, double size) : shape_(shape), size_(size) {}

    /// The left foot is first. `ground_shift` is how far the floor has slid in the `seconds` since the last call.
    /// `patience` is the share by which a pinned foot may be left farther behind than usual. It also keeps heels down.
    const std::array<PlacedFoot, 2>& step(std::array<FootAim, 2> aims, const Vec3& ground_shift, double patience,
                                          double seconds);

private:
    struct Stride {
        std::size_t side = 0;
        Foothold from;
        double done = 0; ///< From 0 to 1.
    };

    void follow(std::size_t side, const Foothold& aim, const Vec3& ground_shift);
    void advance_stride(const std::array<FootAim, 2>& aims, double seconds);
    void start_stride(const std::array<FootAim, 2>& aims, double seconds, double seconds_free);
    void place_striding_foot(const Foothold& aim);
    [[nodiscard]] double stride_seconds() const;

    FootShape shape_;
    double size_;
    std::optional<std::array<FootAim, 2>> last_aims_;
    std::array<PlacedFoot, 2> feet_;
    Vec3 drift_{0};                   ///< The velocity at which the aims leave the pinned feet behind.
    std::array<double, 2> strains_{}; ///< How far each foot is from its aim. Above 1, it must step.
    double restlessness_ = 0;         ///< 1 after a step, and fading. A restless person also tidies a smaller strain.
    double patience_ = 0;
    std::optional<Stride> stride_;
};

} // namespace marionette::ik
