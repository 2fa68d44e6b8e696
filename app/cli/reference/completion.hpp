#pragma once

#include "app/cli/reference/commands.hpp"

namespace marionette::cli {

[[nodiscard]] std::string bash_completion(const Commands& commands);
[[nodiscard]] std::string zsh_completion(const Commands& commands);
[[nodiscard]] std::string fish_completion(const Commands& commands);

} // namespace marionette::cli
