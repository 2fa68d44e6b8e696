#pragma once

#include "engine/formats/gltf/gltf_morphs.hpp"

namespace marionette::formats {

/// A node whose mesh is in the scene.
struct ShownNode {
    int index = 0;
    MorphRange morphs;
    FirstPerson first_person = FirstPerson::automatic;
};

/// Adds the parts of these nodes, and their textures, to a model that has its skins. Throws a Failure with the cause.
void add_gltf_parts(const tinygltf::Model& gltf, const NodeTree& tree, std::span<const ShownNode> nodes,
                    const std::filesystem::path& file, Model& model);

} // namespace marionette::formats
