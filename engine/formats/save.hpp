#pragma once

#include "engine/formats/model.hpp"

namespace marionette {

/// Picks the writer by the extension, in any case: `.skel`, `.xml`, `.bvh`, `.gltf`, `.glb`, `.obj` or `.marionette`. A
/// file that was there is replaced whole or not at all. Gives a warning for each thing that the format cannot hold.
Result<std::vector<std::string>> save_model(const Model& model, const std::filesystem::path& path);

} // namespace marionette
