#include "engine/gpu/validation.hpp"

#include "engine/platform/log.hpp"
#include "engine/platform/platform.hpp"

#include <fmt/format.h>

#include <atomic>

namespace marionette::gpu {
namespace {

std::atomic<int> message_count = 0;

} // namespace

bool validation_wanted() {
    return platform::environment_variable("MARIONETTE_VALIDATE").value_or("0") != "0";
}

void report_validation(std::string_view api, std::string_view message) {
    ++message_count;
    platform::log_line(fmt::format("{} validation: {}", api, message));
}

int validation_message_count() {
    return message_count;
}

} // namespace marionette::gpu
