#include "engine/platform/child_process.hpp"

#include "engine/platform/signals.hpp"
#include "engine/platform/stopwatch.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

namespace marionette::platform {
namespace {

bool is_ready(int file, short event, int timeout_ms = 0) {
    pollfd wanted{file, event, 0};
    return ::poll(&wanted, 1, timeout_ms) > 0;
}

/// Each is stopped first, so that it starts no child between the listing and the kill.
void kill_tree(pid_t process) {
    kill(process, SIGSTOP);
    std::error_code ended;
    for (std::filesystem::directory_iterator thread("/proc/" + std::to_string(process) + "/task", ended), end;
         thread != end; thread.increment(ended)) {
        std::ifstream children(thread->path() / "children");
        for (pid_t child = 0; children >> child;) {
            kill_tree(child);
        }
    }
    kill(process, SIGKILL);
}

} // namespace

struct ChildProcess::Process {
    pid_t id = -1;
    int input = -1;
    int errors = -1;
};

ChildProcess::ChildProcess() : process_(std::make_unique<Process>()) {}

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::vector<std::string>& command,
                                                          const Options& options) {
    std::unique_ptr<ChildProcess> child(new ChildProcess);
    std::array<int, 2> ends{-1, -1};
    if (options.piped_input) {
        std::signal(SIGPIPE, SIG_IGN); // So that writing to a program that has exited fails, and does not kill us.
        if (pipe2(ends.data(), O_CLOEXEC) != 0) {
            return Error{std::strerror(errno)};
        }
        fcntl(ends[1], F_SETFL, O_NONBLOCK);
    }
    child->process_->input = ends[1];
    std::array<int, 2> error_ends{-1, -1};
    // Non-blocking, so that a program with much to say loses the end of it and does not wait for us.
    if (options.captured_errors && pipe2(error_ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
        const Error cause{std::strerror(errno)};
        close(ends[0]);
        return cause;
    }
    child->process_->errors = error_ends[0];

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (options.piped_input) {
        posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    }
    if (options.captured_errors) {
        posix_spawn_file_actions_adddup2(&files, error_ends[1], STDERR_FILENO);
    }
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, options.shielded_from_ctrl_c ? POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP
                                                                       : POSIX_SPAWN_SETSIGDEF);
    std::vector<std::string> words = command;
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    pid_t process = -1;
    const int error = posix_spawnp(&process, arguments.front(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (options.piped_input) {
        close(ends[0]);
    }
    if (options.captured_errors) {
        close(error_ends[1]);
    }
    if (error != 0) {
        return Error{std::strerror(error)};
    }
    child->process_->id = process;
    child->is_shielded_ = options.shielded_from_ctrl_c;
    return child;
}

ChildProcess::~ChildProcess() {
    close_input();
    if (process_->id > 0 && !status_) {
        kill(process_->id, SIGKILL);
        reap(true);
    }
    if (process_->errors >= 0) {
        close(process_->errors);
    }
}

bool ChildProcess::write_input(std::string_view bytes) const {
    while (!bytes.empty()) {
        for (const Stopwatch waiting; !is_ready(process_->input, POLLOUT, check_every_ms);) {
            kill_if_stalled(waiting.seconds() > stalled_input_s);
        }
        const ssize_t written = write(process_->input, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR && errno != EAGAIN) {
            return false;
        }
        bytes.remove_prefix(written > 0 ? static_cast<std::size_t>(written) : 0);
    }
    return true;
}

bool ChildProcess::relay_input() const {
    constexpr int most_chunks = 64; // So that endless input cannot starve the caller.
    std::array<char, PIPE_BUF> chunk{};
    for (int turn = 0; turn < most_chunks && is_ready(STDIN_FILENO, POLLIN) && is_ready(process_->input, POLLOUT);
         ++turn) {
        const ssize_t size = read(STDIN_FILENO, chunk.data(), chunk.size());
        if (size <= 0 || !write_input({chunk.data(), static_cast<std::size_t>(size)})) {
            return false;
        }
    }
    return true;
}

void ChildProcess::close_input() {
    if (process_->input >= 0) {
        close(std::exchange(process_->input, -1));
    }
}

void ChildProcess::terminate() const {
    if (!status_) {
        kill(process_->id, SIGTERM);
    }
}

void ChildProcess::kill_with_descendants() const {
    if (!status_) {
        kill_tree(process_->id);
    }
}

void ChildProcess::kill_if_stalled(bool is_stalled) const {
    if (is_stalled && is_shielded_ && interrupted() && !status_) {
        kill(-process_->id, SIGKILL); // Its whole group, as a child of its own may hold the pipe.
    }
}

std::string ChildProcess::errors() const {
    std::string text(PIPE_BUF, '\0');
    text.resize(static_cast<std::size_t>(std::max<ssize_t>(read(process_->errors, text.data(), text.size()), 0)));
    return text;
}

void ChildProcess::reap(bool waits) {
    while (!status_) {
        int status = 0;
        const pid_t ended = waitpid(process_->id, &status, waits ? 0 : WNOHANG);
        if (ended == 0) {
            return;
        }
        if (ended > 0) {
            status_ = WIFEXITED(status) ? WEXITSTATUS(status) : signal_exit_base + WTERMSIG(status);
        } else if (errno != EINTR) {
            status_ = EXIT_FAILURE;
        }
    }
}

bool standard_input_is_terminal() {
    return isatty(STDIN_FILENO) != 0;
}

} // namespace marionette::platform
