#include "ik/model/binding.hpp"
#include "ik/model/surface.hpp"

#include <marionette/model.hpp>

#include <algorithm>

namespace marionette {
using namespace ik;
namespace {

/// `prepare` gives the mesh that the joints then move.
Model posed_shapes(const Model& model, std::span<const Transform> pose, Skinning method,
                   const std::function<Mesh(const Mesh&)>& prepare) {
    const std::vector<glm::dmat4> world = world_matrices(model.skeleton, pose);
    Model posed{.up = model.up, .metres_per_unit = model.metres_per_unit, .textures = model.textures};
    for (const Part& part : model.parts) {
        Mesh mesh = prepare(part.mesh);
        if (part.skin) {
            mesh = skin_mesh(method, mesh, part.weights, skinning_matrices(model.skins[*part.skin], world));
        } else if (part.joint != no_joint) {
            mesh = transformed(std::move(mesh), world[part.joint]);
        }
        Part& made = posed.parts.emplace_back();
        made.mesh = std::move(mesh);
        made.colour = part.colour;
        made.name = part.name;
        made.texture = part.texture;
        made.material = part.material;
        made.first_person = part.first_person;
    }
    return posed;
}

} // namespace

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

Model ik::flattened(const Model& model, std::span<const Transform> pose, Skinning method) {
    Model flat = posed_shapes(model, pose, method, [](const Mesh& mesh) { return mesh; });
    flat.morphs = model.morphs;
    flat.vrm = {.expressions = model.vrm.expressions, .meta = model.vrm.meta};
    return flat;
}

Model bake(const Model& model, std::span<const Transform> pose, Skinning method) {
    const std::vector<float> weights = rest_weights(model);
    return posed_shapes(model, pose, method, [&](const Mesh& mesh) { return morphed(mesh, weights); });
}

} // namespace marionette
