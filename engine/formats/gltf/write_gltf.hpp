#pragma once

#include "engine/formats/export.hpp"

namespace marionette::formats {

/// One file, with its buffer and images inside. The kinds and limits of joints go in their nodes' `extras`.
[[nodiscard]] Export write_gltf(const Model& model, bool binary);

} // namespace marionette::formats
