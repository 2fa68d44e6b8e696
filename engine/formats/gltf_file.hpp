#pragma once

#include "engine/core/result.hpp"

#include <glm/mat4x4.hpp>
#include <tiny_gltf.h>

#include <filesystem>

namespace marionette {

/// Loads a `.gltf` or `.glb` file and its buffers, but no image, and nothing from outside the file's folder tree.
/// The errors of all three functions give only the cause.
Result<tinygltf::Model> load_gltf(const std::filesystem::path& path);

/// The numbers of an accessor of this `TINYGLTF_TYPE_...`, element by element, with sparse values put in.
Result<std::vector<double>> read_accessor(const tinygltf::Model& gltf, int index, int type);

Result<glm::dmat4> parent_from_node(const tinygltf::Node& node);

} // namespace marionette
