#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// An FBX, COLLADA or STL file, in its own unit and axes, without the nodes that assimp adds.
Result<Model> read_with_assimp(const std::filesystem::path& path, const LoadOptions& options);

} // namespace marionette::formats
