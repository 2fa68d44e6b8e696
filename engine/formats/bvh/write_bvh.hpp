#pragma once

#include "engine/formats/export.hpp"

namespace marionette::formats {

/// The skeleton and its first clip, or one frame at rest. Joint positions are kept, even if the source is scaled.
[[nodiscard]] Export write_bvh(const Model& model);

} // namespace marionette::formats
