// Morph tracks, when a clip changes its form or its model.
#pragma once

#include <marionette/model.hpp>

namespace marionette::ik {

/// `keyed_clip` with the name and the morph tracks of `clip`, and long enough for those. Keys count from a clip's
/// start, so the tracks of one that was not keyed do too.
[[nodiscard]] Clip with_keys(const Clip& clip, Keyframes keyed);

/// For each morph of `to`, the first track whose morph in `from` has its name.
[[nodiscard]] std::vector<MorphTrack> tracks_by_name(std::span<const MorphTrack> tracks, std::span<const Morph> from,
                                                     std::span<const Morph> to);

struct RetargetedFace {
    std::vector<MorphTrack> tracks;
    std::vector<std::string> missing; ///< The names of the animated morphs that the avatar has nothing for.
};

/// Plays the morph tracks of a clip whose morphs are `morphs` on another model, from time 0 and at `rate` keys a
/// second. Each drives the avatar's expression of its name, or failing that, the avatar's morphs of its name.
[[nodiscard]] RetargetedFace retarget_face(const Clip& clip, std::span<const Morph> morphs, const Model& avatar,
                                           double rate);

} // namespace marionette::ik
