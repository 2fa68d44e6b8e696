#pragma once

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace marionette {

/// Kinematics is in double precision, so that long chains and tight tolerances hold. Meshes are in single.
using Vec3 = glm::dvec3;
using Quat = glm::dquat; ///< Its constructor takes w first.

/// A place and a facing. As a transform it turns, then moves; name one `a_from_b` so that products can be checked.
struct Rigid {
    Vec3 position{0};
    Quat orientation{1, 0, 0, 0}; ///< Of unit length.
};

[[nodiscard]] inline Vec3 operator*(const Rigid& a_from_b, const Vec3& point_in_b) {
    return a_from_b.position + a_from_b.orientation * point_in_b;
}

[[nodiscard]] inline Rigid operator*(const Rigid& a_from_b, const Rigid& b_from_c) {
    return {a_from_b * b_from_c.position, a_from_b.orientation * b_from_c.orientation};
}

[[nodiscard]] inline Rigid inverse(const Rigid& a_from_b) {
    const Quat back = glm::conjugate(a_from_b.orientation);
    return {back * -a_from_b.position, back};
}

/// In a straight line, and the short way round.
[[nodiscard]] inline Rigid blend(const Rigid& from, const Rigid& to, double share) {
    return {glm::mix(from.position, to.position, share),
            glm::normalize(glm::slerp(from.orientation, to.orientation, share))};
}

} // namespace marionette
