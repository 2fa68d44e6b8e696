#pragma once

#include <marionette/geometry.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace marionette::ik {

/// Takes the jitter out of a tracked pose, and estimates its velocity. Like the one-euro filter (Casiez et al., 2012),
/// it smooths hard at rest and little in motion. Unlike that, it moves on by the velocity, so it does not lag behind a
/// steady motion.
class TargetFilter {
public:
    /// The next pose starts afresh, at rest.
    void reset() { *this = {}; }
    void step(const Rigid& pose, double dt);

    /// The smoothed pose, as it was this many seconds before the last one given.
    [[nodiscard]] Rigid pose(double seconds_before) const;
    [[nodiscard]] const Vec3& velocity() const { return position_.velocity; }
    [[nodiscard]] const Vec3& angular_velocity() const { return orientation_.velocity; }
    /// From 0, when the pose is still or only jitters, to 1.
    [[nodiscard]] double motion() const;

private:
    /// It works on changes, so that it serves for rotation vectors too.
    struct Channel {
        /// `unit` is how much of this channel counts as a metre.
        void step(const Vec3& change, double dt, double unit);

        std::array<Vec3, 2> quick{}; ///< The velocity after one and two low-pass stages.
        std::array<Vec3, 2> slow{};  ///< Likewise, to tell a slow motion from jitter.
        Vec3 velocity{0};
        Vec3 lag{0}; ///< From the smoothed value to the raw one.
        double motion = 0;
    };

    std::optional<Rigid> raw_;
    Channel position_;
    Channel orientation_;
};

} // namespace marionette::ik
