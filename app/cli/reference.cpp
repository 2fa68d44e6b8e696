#include "app/cli/reference/reference.hpp"

#include "app/cli/commands.hpp"

namespace marionette::cli {

void reference_command(ReferenceKind kind, const Commands& commands) {
    constexpr std::array writers{man_page, bash_completion, zsh_completion, fish_completion};
    print_result(writers[static_cast<std::size_t>(kind)](commands));
}

} // namespace marionette::cli
