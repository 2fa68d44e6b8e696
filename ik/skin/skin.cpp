#include <marionette/skin.hpp>

namespace marionette {

Skin skin_at(std::span<const Transform> world) {
    Skin skin;
    for (const Transform& joint : world) {
        skin.push_back({static_cast<int>(skin.size()), glm::inverse(matrix_of(joint))});
    }
    return skin;
}

std::vector<glm::mat4> skinning_matrices(const Skin& skin, std::span<const glm::dmat4> world) {
    std::vector<glm::mat4> posed_from_bind;
    posed_from_bind.reserve(skin.size());
    for (const Binding& binding : skin) {
        posed_from_bind.emplace_back(world[binding.joint] * binding.joint_from_bind);
    }
    return posed_from_bind;
}

} // namespace marionette
