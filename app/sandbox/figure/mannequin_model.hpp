#pragma once

#include <marionette/model.hpp>

namespace marionette::figure {

/// The mannequin as one skinned humanoid, for a file. It reads its meshes from `folder`, and throws a Failure.
[[nodiscard]] Model mannequin_model(const std::filesystem::path& folder);

} // namespace marionette::figure
