// The man page and the shell completions, which are made from a description of the parser.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace marionette::cli {

/// One flag or operand, as the parser knows it.
struct Argument {
    std::vector<std::string> flags; ///< With their dashes. An operand has none.
    std::string value;              ///< The placeholder for its value, such as `F.png`. A switch has none.
    std::vector<std::string> choices;
    std::string help;
    bool required = false;

    [[nodiscard]] bool takes_file() const {
        return choices.empty() && !value.empty() &&
               (flags.empty() || value == "FILE" || value == "OUT" || value.find('.') != std::string::npos);
    }
};

struct Command {
    std::string name;
    std::string summary;
    std::vector<Argument> arguments;
};

/// The first is the default.
using Commands = std::vector<Command>;

/// In roff, for section 1.
[[nodiscard]] std::string man_page(const Commands& commands);

[[nodiscard]] std::string bash_completion(const Commands& commands);
[[nodiscard]] std::string zsh_completion(const Commands& commands);
[[nodiscard]] std::string fish_completion(const Commands& commands);

enum class ReferenceKind { man, bash, zsh, fish };
inline constexpr std::array<std::string_view, 4> reference_names{"man", "bash", "zsh", "fish"};

} // namespace marionette::cli
