#pragma once

#include "app/cli/commands.hpp"

namespace marionette::cli {

/// The morph tracks of the source's clip, as the avatar plays them at `rate` keys a second. Warns of those that it
/// cannot play.
[[nodiscard]] std::vector<MorphTrack> face_tracks(const RetargetCommandOptions& options, const Model& source,
                                                  const Model& avatar, double rate);

} // namespace marionette::cli
