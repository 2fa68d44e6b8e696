#include "engine/platform/log.hpp"

#include <cstdio>
#include <string>

namespace marionette::platform {

void log_line(std::string_view text) {
    const std::string line = std::string(text) + '\n'; // One write, so that threads do not interleave.
    std::fflush(stdout); // Keeps results ahead of messages about them when both go to one pipe.
    std::fwrite(line.data(), 1, line.size(), stderr);
}

void log_warning(std::string_view text) {
    log_line("warning: " + std::string(text));
}

} // namespace marionette::platform
