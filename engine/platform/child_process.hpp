#pragma once

#include <marionette/result.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace marionette::platform {

/// Another program, found on the PATH and started with no shell. It shares our environment and output.
class ChildProcess {
public:
    struct Options {
        bool piped_input = false;          ///< Its standard input is a pipe from us, instead of ours.
        bool shielded_from_ctrl_c = false; ///< After Ctrl-C, it is killed only if it keeps us waiting for seconds.
        bool captured_errors = false;      ///< Its standard error is kept for `errors`, up to what a pipe holds.
    };

    /// The error gives only the system's cause.
    static Result<std::unique_ptr<ChildProcess>> start(const std::vector<std::string>& command, const Options& options);
    /// Kills it, if it is still running.
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Waits for room in the pipe. False if the program has stopped reading.
    [[nodiscard]] bool write_input(std::string_view bytes) const;
    /// Forwards whatever is ready on our standard input, without blocking. False at end of file.
    [[nodiscard]] bool relay_input() const;
    void close_input();

    /// Sends SIGTERM. Windows has no such request, so there it ends at once.
    void terminate() const;
    /// Kills it, and what it has started too: it may be only a launcher.
    void kill_with_descendants() const;

    /// Its exit code, or 128 plus the signal that ended it; nothing while it runs.
    [[nodiscard]] std::optional<int> poll();
    int wait();

    /// What it has written to its standard error since the last call.
    [[nodiscard]] std::string errors() const;

private:
    struct Process;

    static constexpr int signal_exit_base = 128; // As shells report it.
    static constexpr int check_every_ms = 10;
    static constexpr double stalled_input_s = 2;
    static constexpr double stalled_exit_s = 10; // An encoder may have seconds of frames still to write.

    ChildProcess();
    void reap(bool waits);
    void kill_if_stalled(bool is_stalled) const;

    std::unique_ptr<Process> process_;
    bool is_shielded_ = false;
    std::optional<int> status_;
};

[[nodiscard]] bool standard_input_is_terminal();

} // namespace marionette::platform
