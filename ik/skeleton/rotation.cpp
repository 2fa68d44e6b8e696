#include "ik/skeleton/rotation.hpp"

#include <cmath>

namespace marionette {
using namespace ik;
namespace {

Vec3 vector_part(const Quat& rotation) {
    return {rotation.x, rotation.y, rotation.z};
}

} // namespace

Vec3 ik::any_perpendicular(const Vec3& direction) {
    const bool along_z = std::abs(direction.z) > std::abs(direction.x) + std::abs(direction.y);
    const Vec3 side = glm::cross(direction, along_z ? Vec3{1, 0, 0} : Vec3{0, 0, 1});
    const double length = glm::length(side);
    return length > 0 ? side / length : Vec3{1, 0, 0};
}

Quat shortest_arc(const Vec3& from, const Vec3& to) {
    constexpr double parallel_rad = 1e-14;
    const Vec3 normal = glm::cross(from, to);
    const double sine = glm::length(normal);
    const double cosine = glm::dot(from, to);
    if (sine <= parallel_rad * std::abs(cosine)) {
        return cosine < 0 ? Quat{0, any_perpendicular(from)} : Quat{1, 0, 0, 0};
    }
    // Near half a turn the normal is mostly rounding error, so make it perpendicular to `from` again.
    return glm::angleAxis(std::atan2(sine, cosine), glm::normalize(across(normal / sine, glm::normalize(from))));
}

double ik::angle_about(const Vec3& axis, const Vec3& from, const Vec3& to) {
    const Vec3 flat_from = across(from, axis);
    const Vec3 flat_to = across(to, axis);
    constexpr double on_axis_rad = 1e-12;
    if (glm::length(flat_from) <= on_axis_rad * glm::length(from) ||
        glm::length(flat_to) <= on_axis_rad * glm::length(to)) {
        return 0;
    }
    return std::atan2(glm::dot(axis, glm::cross(flat_from, flat_to)), glm::dot(flat_from, flat_to));
}

double angle_between(const Quat& a, const Quat& b) {
    const Quat difference = glm::conjugate(a) * b;
    return 2 * std::atan2(glm::length(vector_part(difference)), std::abs(difference.w));
}

double ik::twist_angle(const Quat& rotation, const Vec3& axis) {
    return std::remainder(2 * std::atan2(glm::dot(vector_part(rotation), axis), rotation.w), full_turn);
}

Quat euler_rotation(const Vec3& angles) {
    return glm::angleAxis(angles.z, Vec3{0, 0, 1}) * glm::angleAxis(angles.y, Vec3{0, 1, 0}) *
           glm::angleAxis(angles.x, Vec3{1, 0, 0});
}

Quat ik::frame_from_y_and_x(const Vec3& y, const Vec3& x) {
    const Vec3 up = glm::dot(y, y) > 1e-24 ? glm::normalize(y) : Vec3{0, 1, 0};
    const Vec3 aside = across(x, up);
    const Vec3 right = glm::dot(aside, aside) > 1e-18 ? glm::normalize(aside) : any_perpendicular(up);
    return glm::normalize(glm::quat_cast(glm::dmat3(right, up, glm::cross(right, up))));
}

SwingTwist ik::split_swing_twist(const Quat& rotation, const Vec3& axis) {
    const double twist = twist_angle(rotation, axis);
    const Quat swing = rotation * glm::angleAxis(-twist, axis);
    const Vec3 direction = across(vector_part(swing), axis) * std::copysign(1.0, swing.w);
    const double sine = glm::length(direction);
    return {sine > 0 ? direction * (2 * std::atan2(sine, std::abs(swing.w)) / sine) : Vec3{0}, twist};
}

Quat ik::join_swing_twist(const SwingTwist& parts, const Vec3& axis) {
    const Quat twist = glm::angleAxis(parts.twist, axis);
    const double angle = glm::length(parts.swing);
    return angle > 0 ? glm::angleAxis(angle, parts.swing / angle) * twist : twist;
}

glm::dmat4 matrix_of(const Rigid& pose) {
    glm::dmat4 matrix = glm::mat4_cast(pose.orientation);
    matrix[3] = glm::dvec4(pose.position, 1);
    return matrix;
}

glm::dmat4 matrix_of(const Transform& transform) {
    const glm::dmat3 basis = glm::mat3_cast(transform.orientation);
    return {glm::dvec4(basis[0] * transform.scale.x, 0), glm::dvec4(basis[1] * transform.scale.y, 0),
            glm::dvec4(basis[2] * transform.scale.z, 0), glm::dvec4(transform.position, 1)};
}

glm::quat ik::rotation_of(const glm::mat4& matrix) {
    constexpr int max_steps = 12;
    constexpr double converged = 1e-14;
    // Newton's iteration for the polar decomposition (Higham, 1986), scaled to a determinant of 1 at each step.
    glm::dmat3 basis(matrix);
    for (int step = 0; step < max_steps; ++step) {
        const double determinant = glm::determinant(basis);
        if (!std::isnormal(determinant)) {
            return {1, 0, 0, 0};
        }
        basis /= std::cbrt(determinant);
        const glm::dmat3 change = (glm::transpose(glm::inverse(basis)) - basis) / 2.0;
        basis += change;
        if (glm::dot(change[0], change[0]) + glm::dot(change[1], change[1]) + glm::dot(change[2], change[2]) <
            converged) {
            break;
        }
    }
    return glm::quat(glm::normalize(glm::quat_cast(basis)));
}

} // namespace marionette
