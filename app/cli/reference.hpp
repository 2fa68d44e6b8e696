#pragma once

#include "app/cli/reference/commands.hpp"

#include <array>
#include <string_view>

namespace marionette::cli {

enum class ReferenceKind { man, bash, zsh, fish };
inline constexpr std::array<std::string_view, 4> reference_names{"man", "bash", "zsh", "fish"};

/// Prints the man page or a shell's completion.
void reference_command(ReferenceKind kind, const Commands& commands);

} // namespace marionette::cli
