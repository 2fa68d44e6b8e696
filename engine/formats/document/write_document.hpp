#pragma once

#include "engine/formats/export.hpp"

namespace marionette::formats {

/// The editor's `.marionette` JSON, which loses nothing that is drawn or played.
[[nodiscard]] Export write_document(const Model& model);

} // namespace marionette::formats
