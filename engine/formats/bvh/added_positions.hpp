// BVH does not say whether a position channel replaces its joint's offset or adds to it. Most programs mean the first,
// and MakeHuman the second.
#pragma once

#include <marionette/animation.hpp>

namespace marionette::formats {

/// Whether the bones that would collapse if positions replaced offsets outweigh those that would not.
/// Roots give no evidence, as they may be anywhere.
[[nodiscard]] bool positions_add_to_offsets(const FrameTable& frames, const Skeleton& skeleton);

/// Makes each position, a root's too, into one that replaces the offset.
void add_offsets_to_positions(FrameTable& frames, const Skeleton& skeleton);

} // namespace marionette::formats
