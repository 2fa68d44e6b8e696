#pragma once

#include "engine/draw/draw_list.hpp"

#include <marionette/model.hpp>

namespace marionette::scenery {

struct ModelLook {
    Skinning skinning = Skinning::linear;
    Shading shading = Shading::model;
    unsigned cameras = seen_by::all;
    std::optional<int> weights_of; ///< Shows this joint's weights as a heat map, in place of the model's colours.
    std::span<const float> morph_weights; ///< One for each of the model's morphs, or none for those at rest.
    bool first_person = false;            ///< Shows the parts that its wearer sees, and not those that others see.
};

/// The heat map's sRGB colour for a weight from 0 to 1. It brightens all the way, so it reads without colour vision.
[[nodiscard]] glm::vec3 heat_colour(float weight);

/// A model's meshes and materials, in a library for as long as this lives.
class ModelView {
public:
    ModelView(const Model& model, MeshLibrary& meshes) : ModelView(model, nullptr, meshes) {}
    /// Shares the meshes with the model, in place of copying them.
    ModelView(const std::shared_ptr<const Model>& model, MeshLibrary& meshes) : ModelView(*model, model, meshes) {}

    /// `skeleton` is the model's, or one with the same joints. Allocates nothing once the list has room.
    void draw(const Skeleton& skeleton, const Pose& pose, const glm::dmat4& world_from_model, const ModelLook& look,
              DrawList& list) const;

    /// With each joint's frame given. Meshes that no joint carries stand in the frame `loose`, and all are in `space`.
    void draw(std::span<const glm::dmat4> frames, const glm::dmat4& space, const glm::dmat4& loose,
              const ModelLook& look, DrawList& list) const;

private:
    struct Piece {
        DrawItem item;
        int joint = no_joint;
        std::optional<std::size_t> skin;
        FirstPerson first_person = FirstPerson::automatic;
        bool morphs = false;
        std::optional<Bounds> sorted_by; ///< If its material blends. Toon parts go in the file's order instead.
    };

    /// `owner` holds `model`, or is null.
    ModelView(const Model& model, const std::shared_ptr<const Model>& owner, MeshLibrary& meshes);

    void show_weights(const Piece& piece, int joint, DrawItem& item) const;

    MeshLease lease_;
    MaterialId heat_;
    std::vector<Piece> pieces_;
    std::vector<Skin> skins_;
    std::vector<float> rest_weights_;
    mutable std::vector<glm::dmat4> frames_;          ///< Scratch, for each joint.
    mutable std::vector<std::uint32_t> first_joints_; ///< Scratch, for each skin.
};

} // namespace marionette::scenery
