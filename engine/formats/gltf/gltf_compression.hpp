// glTF's compressed geometry. Decoding replaces it with plain buffers, so that the rest of the reader never sees it.
#pragma once

#include <tiny_gltf.h>

#include <optional>
#include <string_view>

namespace marionette::formats {

/// tinygltf refuses meshopt's fallback buffers and Draco's index accessors, which have no data. This is the JSON with
/// a byte in each such buffer, and without those indices. Nothing if it has neither, or is not valid.
[[nodiscard]] std::optional<std::string> with_stand_ins_for_compressed_data(std::string_view text);

// These charge the load's budget, and throw a GltfFault.

void decode_meshopt_views(tinygltf::Model& gltf);
void decode_draco_primitives(tinygltf::Model& gltf);

} // namespace marionette::formats
