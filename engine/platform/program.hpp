// The start and the end of a program that a person runs, from a terminal or by a double click.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace marionette::platform {

/// Call it first. Connects the standard streams to the terminal, if there is one, and gives the arguments in UTF-8,
/// without the program's name.
[[nodiscard]] std::vector<std::string> start_program(int argc, char** argv);

/// False after a double click on Windows. The log then goes to `log.txt` in the data folder.
[[nodiscard]] bool messages_are_seen();

/// Logs why the program is about to end. On Windows, unless messages are seen, it is also shown in a message box.
void report_failure(std::string_view text);

} // namespace marionette::platform
