#pragma once

#include "engine/formats/take/take.hpp"

#include <marionette/animation.hpp>

namespace marionette::formats {

/// What a headset and two controllers would have seen of the person in a clip, with that person's true arms. It is in
/// metres whatever the clip's units, on the floor, and starts above the origin facing -Z. The error gives only the
/// cause.
Result<Take> take_from_clip(const Skeleton& skeleton, const Clip& clip);

} // namespace marionette::formats
