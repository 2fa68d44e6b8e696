#pragma once

#include "engine/formats/gltf/gltf_file.hpp"
#include "engine/formats/node_tree.hpp"

namespace marionette::formats {

/// Adds the parts of these nodes, and their textures, to a model that has its skins. Throws a Failure with the cause.
void add_gltf_parts(const tinygltf::Model& gltf, const NodeTree& tree, std::span<const int> nodes,
                    const std::filesystem::path& file, Model& model);

} // namespace marionette::formats
