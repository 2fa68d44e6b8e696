#include <marionette/geometry.hpp>

namespace marionette {

glm::dmat4 matrix_of(const Rigid& pose) {
    glm::dmat4 matrix = glm::mat4_cast(pose.orientation);
    matrix[3] = glm::dvec4(pose.position, 1);
    return matrix;
}

glm::dmat4 matrix_of(const Transform& transform) {
    const glm::dmat3 turn = glm::mat3_cast(transform.orientation);
    return {glm::dvec4(turn[0] * transform.scale.x, 0), glm::dvec4(turn[1] * transform.scale.y, 0),
            glm::dvec4(turn[2] * transform.scale.z, 0), glm::dvec4(transform.position, 1)};
}

} // namespace marionette
