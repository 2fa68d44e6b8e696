#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// A glTF, GLB or VRM file. Parts with a skin come first, and each kind is in the order of its nodes.
Result<Model> read_gltf(const std::filesystem::path& path, const LoadOptions& options);

} // namespace marionette::formats
