#pragma once

#include "engine/formats/export.hpp"

namespace marionette::formats {

/// The skeleton at rest, with the limits that three Euler ranges can state.
[[nodiscard]] Export write_skel(const Model& model);

} // namespace marionette::formats
