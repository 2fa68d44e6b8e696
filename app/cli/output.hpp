#pragma once

#include <span>
#include <string>
#include <string_view>

namespace marionette {

/// Writes to standard output at once, for a program that waits on each answer. Throws a Failure if it cannot.
void print_result(std::string_view text);

/// Quoted and escaped.
[[nodiscard]] std::string json_string(std::string_view text);

/// With the fewest digits that read back exactly.
[[nodiscard]] std::string json_list(std::span<const double> numbers);

} // namespace marionette
