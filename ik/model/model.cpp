#include "ik/model/surface.hpp"

#include <marionette/model.hpp>

#include <algorithm>

namespace marionette {
using namespace ik;

std::optional<int> Model::find(std::string_view name) const {
    if (const std::optional<int> index = skeleton.find(name)) {
        return index;
    }
    const auto link = std::find_if(links.begin(), links.end(), [&](const Link& each) { return each.name == name; });
    return link == links.end() ? std::nullopt : std::optional(link->joint);
}

std::vector<float> rest_weights(const Model& model) {
    std::vector<float> weights(model.morphs.size());
    std::ranges::transform(model.morphs, weights.begin(), &Morph::weight);
    return weights;
}

Model bake(const Model& model, std::span<const Transform> pose, Skinning method) {
    const std::vector<glm::dmat4> world = world_matrices(model.skeleton, pose);
    Model baked{.up = model.up, .metres_per_unit = model.metres_per_unit, .textures = model.textures};
    for (const Part& part : model.parts) {
        Mesh mesh = part.skin
                        ? skin_mesh(method, part.mesh, part.weights, skinning_matrices(model.skins[*part.skin], world))
                    : part.joint == no_joint ? part.mesh
                                             : transformed(part.mesh, world[part.joint]);
        baked.parts.push_back(
            {.mesh = std::move(mesh), .colour = part.colour, .name = part.name, .texture = part.texture});
    }
    return baked;
}

} // namespace marionette
