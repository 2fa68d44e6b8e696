#include <marionette/skin.hpp>

#include <cassert>

namespace marionette {

Skin skin_at(std::span<const glm::dmat4> world) {
    Skin skin;
    for (const glm::dmat4& joint : world) {
        const bool collapsed = glm::determinant(joint) == 0;
        skin.push_back({static_cast<int>(skin.size()), collapsed ? glm::dmat4(1) : glm::inverse(joint)});
    }
    return skin;
}

void skinning_matrices(const Skin& skin, std::span<const glm::dmat4> world, std::span<glm::mat4> posed_from_bind) {
    assert(posed_from_bind.size() == skin.size());
    std::transform(skin.begin(), skin.end(), posed_from_bind.begin(),
                   [&](const Binding& binding) { return glm::mat4(world[binding.joint] * binding.joint_from_bind); });
}

std::vector<glm::mat4> skinning_matrices(const Skin& skin, std::span<const glm::dmat4> world) {
    std::vector<glm::mat4> posed_from_bind(skin.size());
    skinning_matrices(skin, world, posed_from_bind);
    return posed_from_bind;
}

} // namespace marionette
