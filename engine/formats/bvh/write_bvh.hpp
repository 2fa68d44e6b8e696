#pragma once

#include "engine/formats/export.hpp"

namespace marionette::formats {

/// The skeleton and its first clip, or one frame at rest. Every joint keeps its place, whatever the source's scales.
[[nodiscard]] Export write_bvh(const Model& model);

} // namespace marionette::formats
