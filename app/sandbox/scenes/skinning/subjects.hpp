#pragma once

#include <marionette/model.hpp>

namespace marionette::sandbox::skinning {

/// Two bones inside a striped cylinder, which shows every twist. It is not bound yet.
[[nodiscard]] Model make_cylinder();

/// Our right arm with its nails, not bound yet. Throws a Failure if an asset cannot be read.
[[nodiscard]] Model load_arm(const std::filesystem::path& assets);

} // namespace marionette::sandbox::skinning
