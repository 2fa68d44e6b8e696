// A foot on the floor, which rolls over its heel and its ball.
#pragma once

#include <marionette/geometry.hpp>

namespace marionette::ik {

/// Of a foot that stands flat, with its toes toward -Z.
struct FootShape {
    double ankle_height = 0;
    Vec3 ball{0}; ///< The toe joint, from the ankle.
};

/// A person's, from the length of the bone between the ankle and the toe joint.
[[nodiscard]] FootShape foot_shape(double bone);

/// A foot's pose, in terms that stay the same while it rolls on the spot, and that suit a foot of any shape.
struct Foothold {
    Vec3 place{
        0}; ///< Under the ankle, were the foot flat. Its y is the height of the heel or the ball, if that is lower.
    double yaw = 0;
    Vec3 tilt{0}; ///< A rotation vector, in the yawed frame.
};

[[nodiscard]] Rigid ankle_of(const Foothold& hold, const FootShape& shape);
[[nodiscard]] Foothold foothold_of(const Rigid& ankle, const FootShape& shape);

} // namespace marionette::ik
