// What becomes of a command that failed: a result code, a line in the log, and for a lack a line on standard error.

#include "engine/formats/io/json_text.hpp"
#include "engine/platform/log.hpp"
#include "engine/simulator/enum_names.hpp"
#include "engine/simulator/instance.hpp"

#include <fmt/format.h>

namespace marionette::simulator {
namespace {

CallError error_of_exception() {
    try {
        throw;
    } catch (const CallError& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return {XR_ERROR_OUT_OF_MEMORY};
    } catch (const std::exception& failure) {
        platform::log_line(failure.what());
        return {XR_ERROR_RUNTIME_FAILURE};
    }
}

/// Once, as a program may ask again in every frame.
void say_lack(std::string_view command, const std::string& lack) {
    constexpr std::size_t most_lacks = 100;
    static std::set<std::string> said;
    if (said.size() < most_lacks && said.insert(lack).second) {
        platform::log_line(fmt::format("{} refused {}: the program wants {}", protocol::simulator_name, command,
                                       platform::printable(lack)));
    }
}

} // namespace

XrResult handle_failure(PFN_xrVoidFunction command) noexcept try {
    const CallError error = error_of_exception();
    const Commands& commands = all_commands();
    const auto known = std::ranges::find(commands, command, &Command::function);
    if (known == commands.end()) {
        return error.result;
    }
    std::string members = fmt::format(R"("command": "{}", "result": "{}")", known->name, name_of(error.result));
    if (!error.lack.empty()) {
        say_lack(known->name, error.lack);
        members += R"(, "wants": )" + formats::json_string(error.lack);
    }
    try {
        if (const Instance* instance = current_instance()) {
            instance->world->note("error", members);
        }
    } catch (const Failure& unwritten) {
        platform::log_line(unwritten.what());
    }
    return error.result;
} catch (...) {
    return XR_ERROR_RUNTIME_FAILURE;
}

} // namespace marionette::simulator
