#pragma once

#include <string>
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

} // namespace marionette::cli
