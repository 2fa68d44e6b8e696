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
        bool piped_input = false; ///< It reads what we write, and not our own standard input.
        bool shielded_from_ctrl_c = false;
    };

    /// The error gives only the system's cause.
    static Result<std::unique_ptr<ChildProcess>> start(const std::vector<std::string>& command, const Options& options);
    /// Kills it, if it is still running.
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Waits for room in the pipe. False if the program has stopped reading.
    [[nodiscard]] bool write_input(std::string_view bytes) const;
    /// Passes on what our own standard input has ready, without waiting. False once that has ended.
    [[nodiscard]] bool relay_input() const;
    void close_input();

    /// Asks it to end.
    void terminate() const;

    /// Its exit code, or 128 and the signal that ended it; nothing while it runs.
    [[nodiscard]] std::optional<int> poll();
    int wait();

private:
    ChildProcess() = default;
    void reap(int flags);

    int process_ = -1;
    int input_ = -1;
    std::optional<int> status_;
};

[[nodiscard]] bool standard_input_is_terminal();

} // namespace marionette::platform
