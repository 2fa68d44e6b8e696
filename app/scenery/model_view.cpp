#include "app/scenery/model_view.hpp"

#include "app/scenery/model_materials.hpp"

#include <algorithm>

namespace marionette::scenery {
namespace {

Texture heat_ramp() {
    constexpr int width = 200;
    constexpr float unused_edge = 0.02F; // As in shaders/skin.comp.
    Texture ramp{width, 1};
    for (int column = 0; column < width; ++column) {
        const float along = (static_cast<float>(column) + 0.5F) / width;
        const glm::u8vec3 colour = glm::round(255.0F * heat_colour((along - unused_edge) / (1 - 2 * unused_edge)));
        ramp.pixels.insert(ramp.pixels.end(), {colour.r, colour.g, colour.b, 255});
    }
    return ramp;
}

} // namespace

glm::vec3 heat_colour(float weight) {
    constexpr std::array<glm::vec3, 5> stops{{{0.16F, 0.18F, 0.42F},
                                              {0.48F, 0.20F, 0.56F},
                                              {0.80F, 0.29F, 0.42F},
                                              {0.97F, 0.57F, 0.20F},
                                              {0.99F, 0.93F, 0.45F}}};
    const float place = std::clamp(weight, 0.0F, 1.0F) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return glm::mix(stops[below], stops[below + 1], place - static_cast<float>(below));
}

ModelView::ModelView(const Model& model, const std::shared_ptr<const Model>& owner, MeshLibrary& meshes)
    : lease_(meshes), heat_(lease_.add_material(plain_material(lease_.add_texture(heat_ramp())))), skins_(model.skins),
      rest_weights_(rest_weights(model)), first_joints_(skins_.size()) {
    const std::vector<std::optional<MaterialId>> materials = add_materials(model, lease_);
    for (const Part& part : model.parts) {
        static const SkinWeights no_weights;
        const SkinWeights& weights = part.skin ? part.weights : no_weights;
        const DrawItem item{.mesh = owner ? lease_.share({{owner, &part.mesh}, {owner, &weights}})
                                          : lease_.add({part.mesh, weights}),
                            .colour = part.colour,
                            .material = materials[pieces_.size()]};
        Piece& piece =
            pieces_.emplace_back(Piece{item, part.joint, part.skin, part.first_person, !part.mesh.targets.empty()});
        const std::vector<Bounds>& bounds = meshes[item.mesh].bounds;
        if (part.material && part.material->alpha_mode == AlphaMode::blend && !part.material->mtoon &&
            !bounds.empty()) {
            piece.sorted_by = bounds.front();
        }
    }
}

void ModelView::draw(const Skeleton& skeleton, const Pose& pose, const glm::dmat4& world_from_model,
                     const ModelLook& look, DrawList& list) const {
    frames_.resize(pose.size());
    world_matrices(skeleton, pose, frames_);
    draw(frames_, world_from_model, glm::dmat4(1), look, list);
}

void ModelView::draw(std::span<const glm::dmat4> frames, const glm::dmat4& space, const glm::dmat4& loose,
                     const ModelLook& look, DrawList& list) const {
    for (std::size_t skin = 0; skin < skins_.size(); ++skin) {
        first_joints_[skin] = static_cast<std::uint32_t>(list.joints.size());
        for (const Binding& binding : skins_[skin]) {
            list.joints.emplace_back(frames[binding.joint] * binding.joint_from_bind);
        }
    }
    const std::span<const float> weights = look.morph_weights.empty() ? rest_weights_ : look.morph_weights;
    const auto first_morph = static_cast<std::uint32_t>(list.morph_weights.size());
    list.morph_weights.insert(list.morph_weights.end(), weights.begin(), weights.end());
    // Copies of a skinned mesh that need no morphing can be posed together.
    const bool is_morphed = std::ranges::any_of(weights, [](float weight) { return weight != 0; });
    const glm::vec3 origin = space * (frames.empty() ? loose : frames.back())[3];
    for (const Piece& piece : pieces_) {
        if (piece.first_person ==
            (look.first_person ? FirstPerson::third_person_only : FirstPerson::first_person_only)) {
            continue;
        }
        DrawItem& item = list.items.emplace_back(piece.item);
        item.world_from_mesh = piece.skin ? space : space * (piece.joint == no_joint ? loose : frames[piece.joint]);
        item.shading = look.shading;
        item.cameras = look.cameras;
        if (piece.skin) {
            item.first_joint = first_joints_[*piece.skin];
            item.skinning = look.skinning;
        }
        if (piece.morphs && (is_morphed || !piece.skin)) {
            item.first_morph = first_morph;
        }
        item.centre = origin;
        if (const std::optional<Bounds>& box = piece.sorted_by) {
            item.centre = list.world_from_bounds(item, *box) * glm::vec4(box->centre, 1);
        }
        if (look.weights_of) {
            show_weights(piece, *look.weights_of, item);
        }
    }
}

void ModelView::show_weights(const Piece& piece, int joint, DrawItem& item) const {
    if (!piece.skin) {
        item.material.reset();
        item.colour = glm::pow(heat_colour(piece.joint == joint ? 1 : 0), glm::vec3(2.2F));
        return;
    }
    const Skin& skin = skins_[*piece.skin];
    const auto bound = std::find_if(skin.begin(), skin.end(), [&](const Binding& each) { return each.joint == joint; });
    item.weight_shown = bound - skin.begin(); // If the skin lacks the joint, this matches no vertex.
    item.material = heat_;
    item.colour = glm::vec3(1);
}

} // namespace marionette::scenery
