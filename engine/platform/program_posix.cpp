#include "engine/platform/program.hpp"

#include "engine/platform/log.hpp"

#include <algorithm>

namespace marionette::platform {

std::vector<std::string> start_program(int argc, char** argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

bool messages_are_seen() {
    return true;
}

void report_failure(std::string_view text) {
    log_line(text);
}

} // namespace marionette::platform
