#include "engine/platform/child_process.hpp"

#include "engine/platform/paths.hpp"
#include "engine/platform/platform.hpp"
#include "engine/platform/signals.hpp"
#include "engine/platform/stopwatch.hpp"
#include "engine/platform/win32_process.hpp"

#include <atomic>
#include <future>
#include <thread>

namespace marionette::platform {
namespace {

namespace fs = std::filesystem;

constexpr DWORD input_capacity = 1U << 20U;
constexpr DWORD errors_capacity = 1U << 16U;
constexpr int terminate_signal = 15;
constexpr int kill_signal = 9;

bool has_extension(const fs::path& path, const wchar_t* extension) {
    return lstrcmpiW(path.extension().c_str(), extension) == 0;
}

/// Looks beside our own program, and then on the PATH. The current folder counts only for a name with an extension,
/// which a person typed: an `ffmpeg.exe` among downloaded files must not run unasked.
fs::path find_program(const fs::path& name) {
    const std::wstring folders = (name.has_extension() ? L".;" : L"") + program_path().parent_path().native() + L';' +
                                 win32::wide(environment_variable("PATH").value_or(""));
    const fs::path wanted = name.has_parent_path() ? absolute_path(name) : name;
    const auto search = [&](const std::wstring& file) -> fs::path {
        return win32::text_from([&](wchar_t* text, DWORD size) {
            return SearchPathW(folders.c_str(), file.c_str(), nullptr, size, text, nullptr);
        });
    };
    fs::path found = search(wanted.native() + L".exe");
    found = found.empty() && name.has_extension() ? search(wanted.native()) : found;
    if (found.empty()) {
        throw Failure("there is no such program");
    }
    if (has_extension(found, L".bat") || has_extension(found, L".cmd")) {
        throw Failure("Windows runs a batch file in a shell, which would take its arguments for commands; if you "
                      "mean that, put `cmd /c` before it");
    }
    return found;
}

} // namespace

struct ChildProcess::Process {
    win32::Handle job = win32::own(CreateJobObjectW(nullptr, nullptr)); ///< Holds it and all that it starts.
    win32::Handle handle;
    win32::Handle input;
    win32::Handle errors;
    std::shared_ptr<std::atomic<bool>> is_relaying; ///< Null until the relay starts.
};

ChildProcess::ChildProcess() : process_(std::make_unique<Process>()) {}

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::vector<std::string>& command,
                                                          const Options& options) try {
    std::unique_ptr<ChildProcess> child(new ChildProcess);
    win32::Pipe input = options.piped_input ? win32::make_pipe(input_capacity) : win32::Pipe();
    win32::Pipe errors = options.captured_errors ? win32::make_pipe(errors_capacity) : win32::Pipe();
    if (errors.writing) { // So that a program with much to say loses the end of it, and does not wait for us.
        DWORD mode = PIPE_NOWAIT;
        SetNamedPipeHandleState(errors.writing.get(), &mode, nullptr, nullptr);
    }
    Process& process = *child->process_;
    // If we are killed, so is all that it has started. Windows has no process group for a driver to kill.
    win32::limit_job(process.job.get(), JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK);
    process.handle = win32::start_process(
        find_program(command.front()), win32::command_line(command),
        {input.reading ? input.reading.get() : GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
         errors.writing ? errors.writing.get() : GetStdHandle(STD_ERROR_HANDLE)},
        options.shielded_from_ctrl_c ? CREATE_NEW_PROCESS_GROUP : 0, process.job.get());
    process.input = std::move(input.writing);
    process.errors = std::move(errors.reading);
    child->is_shielded_ = options.shielded_from_ctrl_c;
    return child;
} catch (const Failure& cause) {
    return Error{cause.what()};
}

ChildProcess::~ChildProcess() {
    if (process_->handle && !status_) {
        TerminateProcess(process_->handle.get(), signal_exit_base + kill_signal);
        reap(true);
    }
    win32::limit_job(process_->job.get(), JOB_OBJECT_LIMIT_BREAKAWAY_OK);
}

bool ChildProcess::write_input(std::string_view bytes) const {
    // A write to a pipe cannot be given a time limit, so another thread does it while this one watches.
    std::future<bool> writing = std::async(std::launch::async, win32::write_all, process_->input.get(), bytes);
    for (const Stopwatch waiting;
         writing.wait_for(std::chrono::milliseconds(check_every_ms)) != std::future_status::ready;) {
        kill_if_stalled(waiting.seconds() > stalled_input_s);
    }
    return writing.get();
}

bool ChildProcess::relay_input() const {
    if (!process_->is_relaying) {
        // Windows cannot ask every kind of input whether it is ready, so a thread waits for it, maybe for ever.
        process_->is_relaying = std::make_shared<std::atomic<bool>>(true);
        std::thread([is_relaying = process_->is_relaying, from = win32::take_standard_input(),
                     to = win32::duplicate(process_->input.get())] {
            std::array<char, 4096> chunk{};
            std::size_t size = 0;
            do {
                size = win32::read_some(from.get(), chunk.data(), chunk.size());
            } while (size > 0 && win32::write_all(to.get(), {chunk.data(), size}));
            *is_relaying = false;
        }).detach();
    }
    return *process_->is_relaying;
}

void ChildProcess::close_input() {
    process_->input.reset();
}

void ChildProcess::terminate() const {
    TerminateProcess(process_->handle.get(), signal_exit_base + terminate_signal);
}

void ChildProcess::kill_with_descendants() const {
    TerminateJobObject(process_->job.get(), signal_exit_base + kill_signal);
}

void ChildProcess::kill_if_stalled(bool is_stalled) const {
    if (is_stalled && is_shielded_ && interrupted()) {
        kill_with_descendants(); // A child of its own may hold the pipe.
    }
}

std::string ChildProcess::errors() const {
    std::string text(win32::bytes_waiting_in(process_->errors.get()), '\0');
    text.resize(text.empty() ? 0 : win32::read_some(process_->errors.get(), text.data(), text.size()));
    std::erase(text, '\r');
    return text;
}

void ChildProcess::reap(bool waits) {
    if (DWORD code = 0; WaitForSingleObject(process_->handle.get(), waits ? INFINITE : 0) == WAIT_OBJECT_0 &&
                        GetExitCodeProcess(process_->handle.get(), &code)) {
        status_ = static_cast<int>(code);
    }
}

bool standard_input_is_terminal() {
    return win32::is_console(GetStdHandle(STD_INPUT_HANDLE));
}

} // namespace marionette::platform
