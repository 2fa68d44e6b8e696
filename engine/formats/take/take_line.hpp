// What one line of a take says. These throw a Failure with the cause, and leave it to the caller to add the place.
#pragma once

#include "engine/formats/io/json_lines.hpp"
#include "engine/formats/take/take.hpp"

namespace marionette::formats {

[[nodiscard]] bool is_header(const Json& line);
void read_header(const Json& line, Take& take);

/// Adds the line's keys to the ends of the take's tracks. `lines` has just read it.
void read_moment(const Json& line, const LineReader& lines, Take& take);

} // namespace marionette::formats
