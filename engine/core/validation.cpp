#include "engine/core/validation.hpp"

#include "engine/core/log.hpp"
#include "engine/core/platform.hpp"

#include <fmt/format.h>

#include <atomic>

namespace marionette {
namespace {

std::atomic<int> message_count = 0;

} // namespace

bool validation_wanted() {
    return environment_variable("MARIONETTE_VALIDATE").value_or("0") != "0";
}

void report_validation(std::string_view api, std::string_view message) {
    ++message_count;
    log_line(fmt::format("{} validation: {}", api, message));
}

int validation_message_count() {
    return message_count;
}

} // namespace marionette
