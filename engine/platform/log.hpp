#pragma once

#include <string_view>

namespace marionette::platform {

/// Writes one line to standard error, which carries every message: standard output is for results.
void log_line(std::string_view text);

/// The same, after "warning: ".
void log_warning(std::string_view text);

} // namespace marionette::platform
