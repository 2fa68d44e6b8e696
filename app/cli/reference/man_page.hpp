#pragma once

#include "app/cli/reference/commands.hpp"

namespace marionette::cli {

/// In roff, for section 1.
[[nodiscard]] std::string man_page(const Commands& commands);

} // namespace marionette::cli
