#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace marionette::platform {

/// What becomes of lines that come faster than a disk or a reader takes them.
enum class Backlog : std::uint8_t {
    drop, ///< The oldest are dropped, with a warning.
    keep, ///< They wait in memory, however many.
    wait, ///< The caller waits, until Ctrl-C.
};

/// Writes lines on a thread of its own, so that a stalled reader or a slow disk cannot hold up the caller.
class StreamWriter {
public:
    /// Takes whole lines, and may throw a Failure. It can outlive the writer, so it must own what it uses.
    using Sink = std::function<void(std::string_view lines)>;

    /// To an OutputFile, which gets its name with the first line. Refuses at once what cannot be written.
    StreamWriter(const std::filesystem::path& path, Backlog backlog);
    StreamWriter(std::string name, Sink sink, Backlog backlog);
    ~StreamWriter();
    StreamWriter(const StreamWriter&) = delete;
    StreamWriter& operator=(const StreamWriter&) = delete;

    /// `line` has its ending. Throws the Failure of an earlier line that could not be written.
    void write(std::string line);

    /// Waits until every line is written, and throws if one could not be. After Ctrl-C it waits only a second, unless
    /// the lines are to be kept.
    void finish();

private:
    struct Queue;

    std::shared_ptr<Queue> queue_; ///< Shared with the thread, which is left behind if it is stuck in a write.
};

} // namespace marionette::platform
