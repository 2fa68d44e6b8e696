#include "ik/skin/skin.hpp"

namespace marionette {

glm::dmat4 matrix_of(const Transform& transform) {
    const glm::dmat3 turn = glm::mat3_cast(transform.orientation);
    return {glm::dvec4(turn[0] * transform.scale.x, 0), glm::dvec4(turn[1] * transform.scale.y, 0),
            glm::dvec4(turn[2] * transform.scale.z, 0), glm::dvec4(transform.position, 1)};
}

Skin skin_at(std::span<const Transform> world) {
    Skin skin;
    for (const Transform& joint : world) {
        skin.push_back({static_cast<int>(skin.size()), glm::inverse(matrix_of(joint))});
    }
    return skin;
}

} // namespace marionette
