#pragma once

#include "ik/skeleton/rigid.hpp"

namespace marionette {

/// Scales, then turns, then moves.
struct Transform {
    Vec3 position{0};
    Quat orientation{1, 0, 0, 0}; ///< Of unit length.
    Vec3 scale{1};

    [[nodiscard]] Rigid rigid() const { return {position, orientation}; }
    bool operator==(const Transform&) const = default;
};

/// Exact for uniform scales. Others multiply axis by axis, which leaves out the shear of a turned child.
[[nodiscard]] inline Transform operator*(const Transform& a_from_b, const Transform& b_from_c) {
    return {a_from_b.rigid() * (a_from_b.scale * b_from_c.position), a_from_b.orientation * b_from_c.orientation,
            a_from_b.scale * b_from_c.scale};
}

} // namespace marionette
