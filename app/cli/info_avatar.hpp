#pragma once

#include <marionette/model.hpp>

namespace marionette::cli {

/// The last sections of `info`: materials, morphs, and what VRM adds. Empty for a model with none of those.
[[nodiscard]] std::string describe_avatar(const Model& model);

} // namespace marionette::cli
