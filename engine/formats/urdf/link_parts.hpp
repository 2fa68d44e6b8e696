#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// Makes the model's parts from its links. `file` is where the model came from. A link with a visual mesh that cannot
/// be read gets its collision shapes, or else capsules, and the model gets one warning for all of those.
void add_link_parts(Model& model, const std::filesystem::path& file);

} // namespace marionette::formats
