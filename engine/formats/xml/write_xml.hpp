#pragma once

#include "engine/formats/export.hpp"

namespace marionette::formats {

/// The skeleton at rest, by the positions of its links.
[[nodiscard]] Export write_xml(const Model& model);

} // namespace marionette::formats
