#pragma once

#include "engine/platform/status.hpp"

#include <marionette/model.hpp>

namespace marionette::formats {

/// Adds the part and the skin of a `.skin` file to a model that has the skeleton of its `.skel` file.
Status read_skin(const std::filesystem::path& path, Model& model);

} // namespace marionette::formats
