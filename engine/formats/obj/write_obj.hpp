#pragma once

#include "engine/formats/export.hpp"

namespace marionette::formats {

/// The parts at rest, each as an object. Colours and textures go in files whose names start with `stem`.
[[nodiscard]] Export write_obj(const Model& model, std::string stem);

} // namespace marionette::formats
