// marionette.com. A terminal does not wait for a windowed program such as marionette.exe, nor learn its exit code. For
// the word `marionette` it finds this console program first, which runs the other and does wait.
#include "engine/platform/platform.hpp"
#include "engine/platform/win32_process.hpp"

#include <cstdlib>

namespace marionette::platform {
namespace {

int run_windowed_program() {
    const std::filesystem::path program = program_path().replace_extension(".exe");
    // Ctrl-C reaches both of us, and the other acts on it. If we are killed, so is it.
    SetConsoleCtrlHandler(
        [](DWORD event) -> BOOL {
            Sleep(event == CTRL_CLOSE_EVENT ? INFINITE : 0); // Returning would end us, while it is saving its files.
            return TRUE;
        },
        TRUE);
    const win32::Handle job = win32::make_dependent_job();
    const win32::Handle process = win32::start_process(
        program, GetCommandLineW(),
        {GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)}, 0,
        job.get());
    WaitForSingleObject(process.get(), INFINITE);
    DWORD code = EXIT_FAILURE;
    GetExitCodeProcess(process.get(), &code);
    return static_cast<int>(code);
}

} // namespace
} // namespace marionette::platform

int main() try { return marionette::platform::run_windowed_program(); } catch (const std::exception& failure) {
    marionette::platform::write_to_standard_error(std::string("marionette.exe cannot be run: ") + failure.what() +
                                                  "\n");
    return EXIT_FAILURE;
}
