// marionette-editor.exe, to be double-clicked or to have a file dropped on it. It starts `marionette edit`.
#include "engine/platform/platform.hpp"
#include "engine/platform/program.hpp"
#include "engine/platform/win32_process.hpp"

#include <cstdlib>

namespace marionette::platform {
namespace {

void start_editor(std::vector<std::string> words) {
    const std::filesystem::path program = program_path().replace_filename("marionette.exe");
    words.insert(words.begin(), {program.string(), "edit"});
    // It is given no streams, so that it shows a failure in a message box.
    STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(program.c_str(), win32::command_line(words).data(), nullptr, nullptr, FALSE, 0, nullptr,
                        nullptr, &startup, &started)) {
        const std::string cause = win32::error_text();
        throw Failure(program.string() + ": cannot be run: " + cause +
                      ". Unpack the whole zip, and start it from there.");
    }
}

} // namespace
} // namespace marionette::platform

int main(int argc, char** argv) try {
    marionette::platform::start_editor(marionette::platform::start_program(argc, argv));
    return EXIT_SUCCESS;
} catch (const std::exception& failure) {
    marionette::platform::report_failure(failure.what());
    return EXIT_FAILURE;
}
