// What one line of a take says. These throw a Failure with the cause, and leave it to the caller to add the place.
#pragma once

#include "engine/formats/io/json_lines.hpp"
#include "engine/formats/take/take.hpp"

namespace marionette::formats {

[[nodiscard]] bool is_header(const Json& line);
void read_header(const Json& line, Take& take);
[[nodiscard]] double read_rate(const Json& value);

/// The keys that `read_changes` reads, after `others`.
[[nodiscard]] std::vector<std::string_view> change_keys_and(std::vector<std::string_view> others);

/// Adds what the line says of the devices and the faults to the ends of the take's tracks.
void read_changes(const Json& line, double time, Take& take);

/// Adds the line's keys to the ends of the take's tracks. `lines` has just read it.
void read_moment(const Json& line, const LineReader& lines, Take& take);

} // namespace marionette::formats
