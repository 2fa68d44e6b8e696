#pragma once

#include "engine/formats/io/text_file.hpp"
#include "engine/platform/status.hpp"

#include <marionette/geometry.hpp>

#include <nlohmann/json_fwd.hpp>

#include <span>
#include <vector>

namespace marionette::formats {

using Json = nlohmann::json;

/// The cause that `read_json_line` gives for a line that is right as far as it goes.
inline constexpr std::string_view unfinished_line =
    "the line ends before its object does; write each object whole, on one line";

/// One line, as people type it. The error gives only the cause.
Result<Json> parse_json_object(std::string_view typed);

/// Reads on to the next object and gives true, or false after the last. Blank lines are skipped, and so are those
/// that start with `#` or `//`.
Result<bool> read_json_line(LineReader& lines, Json& object);

/// Rewrites values that people type and JSON rejects: `+1`, `.5`, `1.`, `True` and `FALSE`.
[[nodiscard]] std::string as_strict_json(std::string_view text);

/// Names the line and the likely mistake, for a parser that stopped at `byte`, counted from 1.
[[nodiscard]] Failure json_syntax_error(std::string_view text, std::string_view file, std::size_t byte);

/// A whole file of JSON, in which comments are allowed. `file` is what errors call it. Throws a Failure.
Json parse_json_file(std::string_view text, std::string_view file);

// The errors of the functions below give only the cause, calling the value `name`. LineReader::error adds the place.

/// A copy with every key in lower case. Two keys that differ only in case are an error.
Result<Json> with_lower_case_keys(const Json& value, int depth = 0);

/// A finite number.
Result<double> read_number(const Json& value, std::string_view name);

/// A list of as many numbers as `numbers` holds. `shape` shows the list in an error, as in "[x, y]".
Status read_numbers(const Json& value, std::string_view name, std::string_view shape, std::span<double> numbers);

/// `[x, y, z]`.
Result<Vec3> read_vec3(const Json& value, std::string_view name);

/// `[x, y, z, w]` of any length but zero, normalised.
Result<Quat> read_quaternion(const Json& value, std::string_view name);

/// True, false, 1 or 0.
Result<bool> read_flag(const Json& value, std::string_view name);

/// Checks that `value` is an object with no key outside `known`. The error suggests the nearest key.
Status check_keys(const Json& value, std::string_view name, const std::vector<std::string_view>& known);

/// The known name that `given` is most likely a typo of, if any is close.
[[nodiscard]] std::optional<std::string_view> nearest_name(std::string_view given,
                                                           const std::vector<std::string_view>& known);

/// A value as an error shows it: short, and on one line.
[[nodiscard]] std::string describe(const Json& value);

} // namespace marionette::formats
