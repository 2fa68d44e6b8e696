#pragma once

#include "engine/draw/mesh_library.hpp"

#include <marionette/model.hpp>

namespace marionette::scenery {

/// What a textured part gets if its file gave it no material. Without a texture, nothing is cut out of it.
[[nodiscard]] MaterialAsset plain_material(std::optional<TextureId> base);

/// Adds the materials of the model's parts, and the textures that they use. Gives one for each part, or none for a part
/// that has only a colour.
[[nodiscard]] std::vector<std::optional<MaterialId>> add_materials(const Model& model, MeshLease& lease);

} // namespace marionette::scenery
