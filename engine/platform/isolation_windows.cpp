// The work is done by lib/marionette/marionette-reader.exe, which is given the request on its standard input and
// answers on its standard output.
#include "engine/platform/isolation.hpp"

#include "engine/platform/platform.hpp"
#include "engine/platform/win32_process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <future>
#include <thread>

namespace marionette::platform {
namespace {

constexpr DWORD pipe_capacity = 1U << 20U;
constexpr UINT exit_late = 124; // `abort` gives 3.

HANDLE own_job = nullptr; // In the helper.

double processor_seconds() {
    std::array<FILETIME, 4> times{}; // Our start, our exit, in the kernel, and in our own code.
    GetProcessTimes(GetCurrentProcess(), times.data(), &times[1], &times[2], &times[3]);
    const auto seconds = [](const FILETIME& time) {
        return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) * 1e-7;
    };
    return seconds(times[2]) + seconds(times[3]);
}

void end_when_late(double seconds) {
    constexpr DWORD check_every_ms = 100;
    while (processor_seconds() < seconds) {
        Sleep(check_every_ms);
    }
    TerminateProcess(GetCurrentProcess(), exit_late);
}

LONG WINAPI end_quietly(EXCEPTION_POINTERS* /*crash*/) {
    TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
    return EXCEPTION_EXECUTE_HANDLER;
}

} // namespace

Result<std::string> run_isolated(const IsolatedWork& work, const std::string& request, const IsolationLimits& limits) {
    const std::filesystem::path helper = installation_root() / "lib" / "marionette" / "marionette-reader.exe";
    const std::array<std::string, 4> command{helper.string(), std::string(work.name), std::to_string(limits.memory),
                                             std::to_string(limits.seconds)};
    const win32::Handle job = win32::make_dependent_job();
    win32::Pipe requests = win32::make_pipe(pipe_capacity);
    win32::Pipe answers = win32::make_pipe(pipe_capacity);
    win32::Handle process;
    try {
        process = win32::start_process(helper, win32::command_line(command),
                                       {requests.reading.get(), answers.writing.get(), nullptr},
                                       CREATE_NEW_PROCESS_GROUP, job.get()); // Ctrl-C is ours to act on.
    } catch (const Failure& cause) {
        throw Failure(fmt::format("cannot start {}: {}", helper.string(), cause.what()));
    }
    requests.reading.reset();
    answers.writing.reset();

    std::future<std::string> answer = std::async(std::launch::async, [&] {
        win32::write_all(requests.writing.get(), request);
        requests.writing.reset();
        return win32::read_to_end(answers.reading.get());
    });
    // It watches its own processor time. This is in case it waits for something instead.
    if (WaitForSingleObject(process.get(), 10 * 1000 * limits.seconds) == WAIT_TIMEOUT) {
        TerminateProcess(process.get(), exit_late);
        WaitForSingleObject(process.get(), INFINITE);
    }
    if (DWORD code = 0; !GetExitCodeProcess(process.get(), &code) || code != 0) {
        return Error{code == exit_late ? fmt::format("did not finish within {} s", limits.seconds) : "crashed"};
    }
    return answer.get();
}

int serve_isolated(std::span<const IsolatedWork> choices, std::span<char* const> arguments) {
    const auto work =
        arguments.size() == 4 ? std::ranges::find(choices, arguments[1], &IsolatedWork::name) : choices.end();
    if (work == choices.end()) {
        write_to_standard_error("Marionette starts this program itself, to read a file.\n");
        return EXIT_FAILURE;
    }
    // A crash here is expected, and needs no dialogue box or crash report.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_quietly);
    std::thread(end_when_late, std::strtod(arguments[3], nullptr)).detach();
    const std::string request = win32::read_to_end(GetStdHandle(STD_INPUT_HANDLE));

    constexpr std::uint64_t program_itself = std::uint64_t{32} << 20U;
    own_job = CreateJobObjectW(nullptr, nullptr);
    AssignProcessToJobObject(own_job, GetCurrentProcess());
    win32::limit_job(own_job, JOB_OBJECT_LIMIT_PROCESS_MEMORY,
                     program_itself + request.size() + std::strtoull(arguments[2], nullptr, 10));
    return win32::write_all(GetStdHandle(STD_OUTPUT_HANDLE), work->answer(request)) ? 0 : EXIT_FAILURE;
}

void lift_memory_limit() {
    win32::limit_job(own_job, 0);
}

} // namespace marionette::platform
