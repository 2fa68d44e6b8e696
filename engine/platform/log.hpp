#pragma once

#include "engine/platform/stream_writer.hpp"

#include <string>
#include <string_view>

namespace marionette::platform {

/// Text from a file, made safe for one line of a terminal. Control characters, those that override the direction of
/// writing, and bytes that are not UTF-8 become escapes, such as `\x1b` or `\u009b`.
[[nodiscard]] std::string printable(std::string_view text);

/// Writes to standard error, which carries every message: standard output is for results. Each of the text's lines is
/// made printable, and the last is ended.
void log_line(std::string_view text);

/// The same, as one line after "warning: ".
void log_warning(std::string_view text);

/// While it lives, messages are written by another thread, so that a paused terminal or a full pipe holds nobody up.
class BackgroundLog {
public:
    BackgroundLog();
    ~BackgroundLog();
    BackgroundLog(const BackgroundLog&) = delete;
    BackgroundLog& operator=(const BackgroundLog&) = delete;

private:
    StreamWriter writer_;
};

} // namespace marionette::platform
