// Points, rotations and transforms. Right-handed, in radians; bodies are in metres, with +Y up and -Z forward.
#pragma once

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <numbers>

namespace marionette {

/// Kinematics is in double precision, so that long chains and tight tolerances hold. Meshes are in single.
using Vec3 = glm::dvec3;
using Quat = glm::dquat; ///< Its constructor takes w first.

/// A position and an orientation. It rotates, then translates. Name one `a_from_b`, so that products read correctly.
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

/// Interpolates the position linearly and the orientation by slerp. `share` runs from 0 at `from` to 1 at `to`.
[[nodiscard]] inline Rigid blend(const Rigid& from, const Rigid& to, double share) {
    return {glm::mix(from.position, to.position, share),
            glm::normalize(glm::slerp(from.orientation, to.orientation, share))};
}

/// Scales, then rotates, then translates.
struct Transform {
    Vec3 position{0};
    Quat orientation{1, 0, 0, 0}; ///< Of unit length.
    Vec3 scale{1};

    [[nodiscard]] Rigid rigid() const { return {position, orientation}; }
    bool operator==(const Transform&) const = default;
};

/// Exact for uniform scales. Non-uniform ones are multiplied axis by axis, which omits the shear of a rotated child.
[[nodiscard]] inline Transform operator*(const Transform& a_from_b, const Transform& b_from_c) {
    return {a_from_b.rigid() * (a_from_b.scale * b_from_c.position), a_from_b.orientation * b_from_c.orientation,
            a_from_b.scale * b_from_c.scale};
}

[[nodiscard]] glm::dmat4 matrix_of(const Rigid& pose);
[[nodiscard]] glm::dmat4 matrix_of(const Transform& transform);

inline constexpr double half_turn = std::numbers::pi;
inline constexpr double full_turn = 2 * std::numbers::pi;

/// The smallest rotation from one direction to another. They may have any length; the identity if either is zero.
[[nodiscard]] Quat shortest_arc(const Vec3& from, const Vec3& to);

/// The angle of the rotation from `a` to `b`, in [0, pi]. Accurate near both ends.
[[nodiscard]] double angle_between(const Quat& a, const Quat& b);

/// About X first, then Y, then Z: Rz * Ry * Rx.
[[nodiscard]] Quat euler_rotation(const Vec3& angles);

} // namespace marionette
