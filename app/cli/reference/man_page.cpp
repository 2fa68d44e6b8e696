#include "app/cli/reference/reference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::cli {
namespace {

constexpr std::string_view opening = R"roff(.TH MARIONETTE 1 "" "Marionette )roff" MARIONETTE_VERSION R"roff("
.SH NAME
marionette \- a VR inverse-kinematics sandbox
.SH SYNOPSIS
.B marionette
.RI [ COMMAND "] [" OPTION "]... [" FILE ]...
.SH DESCRIPTION
Tracked controllers drive skinned arms, and you grab the targets that solvers reach for.
With no headset, the same program runs on its own OpenXR simulator, with mouse and keyboard.
Results go to standard output, and messages to standard error.
.SH COMMANDS
)roff";

constexpr std::string_view closing = R"roff(.SH EXIT STATUS
0 for success, 1 for bad input or a failure, and 2 for a wrong call.
.SH ENVIRONMENT
.TP
.B XR_RUNTIME_JSON
The manifest of the OpenXR runtime to use, in place of the active one.
.TP
.B MARIONETTE_VALIDATE
1 turns on the Vulkan and OpenXR validation layers.
.SH FILES
.TP
.I $XDG_CONFIG_HOME/marionette
Your calibration. By default, in
.IR \(ti/.config .
.TP
.I $XDG_DATA_HOME/marionette
Scores and the editor's autosaves. By default, in
.IR \(ti/.local/share .
.TP
.I PREFIX/share/marionette/assets
Example documents, a robot and a take.
.SH SEE ALSO
The manual, which starts at
.IR PREFIX/share/doc/marionette/README.md .
)roff";

std::string escaped(std::string_view text) {
    std::string roff = "\\&"; // So that roff reads no line as a command.
    for (const char letter : text) {
        roff += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : letter == '^' ? "\\(ha" : std::string(1, letter);
    }
    return roff;
}

std::string usage_of(const Argument& argument) {
    const std::string flags = fmt::format("{}", fmt::join(argument.flags, ", "));
    const std::string value =
        argument.choices.empty() ? argument.value : fmt::format("{}", fmt::join(argument.choices, "|"));
    return fmt::format(R"(\fB{}\fR{}\fI{}\fR)", escaped(flags), flags.empty() || value.empty() ? "" : " ",
                       escaped(value));
}

} // namespace

std::string man_page(const Commands& commands) {
    std::string page(opening);
    for (const Command& command : commands) {
        std::string usage;
        std::string list;
        for (const Argument& argument : command.arguments) {
            if (argument.required || argument.flags.empty()) {
                usage += fmt::format(" {}{}{}", argument.required ? "" : "[", usage_of(argument),
                                     argument.required ? "" : "]");
            }
            list += fmt::format(".TP\n{}\n{}\n", usage_of(argument), escaped(argument.help));
        }
        page += fmt::format(".SS marionette {}{}\n{}.\n{}", command.name, usage, escaped(command.summary), list);
    }
    return page.append(closing);
}

} // namespace marionette::cli
