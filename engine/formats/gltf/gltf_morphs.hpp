// Morph targets and their weights. Each node that shows a mesh with targets has its own morphs.
#pragma once

#include "engine/formats/gltf/gltf_file.hpp"

namespace marionette::formats {

/// Which of Model::morphs belong to a node.
struct MorphRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

// These charge the load's budget, and throw a Failure with only the cause.

/// Adds every node's morphs, with their names and rest weights. Gives a range for each node.
[[nodiscard]] std::vector<MorphRange> add_morphs(const tinygltf::Model& gltf, std::vector<Morph>& morphs);

/// Those of the primitive's targets that change any of its `vertices`.
[[nodiscard]] std::vector<MorphTarget> targets_of(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive,
                                                  std::size_t vertices, const MorphRange& range);

/// Gives the first of a node's parts an empty target for each of the node's morphs that moves none of them. The morph
/// then still belongs to that mesh when the model is written.
void keep_idle_morphs(std::span<Part> parts, const MorphRange& range);

/// Splits a channel of `weights`, whose values for all the node's morphs are in `keys`, into a track for each morph
/// that leaves its rest weight.
void add_morph_tracks(const MorphTrack& keys, const MorphRange& range, std::span<const Morph> morphs, Clip& clip);

} // namespace marionette::formats
