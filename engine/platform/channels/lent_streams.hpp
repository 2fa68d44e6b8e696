#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace marionette::platform {

/// Why a descendant may find nothing at a channel's address, in the words of this system.
extern const std::string_view lost_channel_hint;

/// Writes out what the program that we are loaded into has printed to C's `stdout`.
void flush_programs_output();

/// A process's standard input and output, set aside for a descendant. They stay open for as long as the process lives.
class LentStreams {
public:
    /// From then on, what this process or its children write to standard output goes to standard error. Throws a
    /// Failure with the cause alone.
    static LentStreams from_standard_streams();
    /// For the descendant. Nothing if they are not open.
    static std::optional<LentStreams> open(const std::string& address);

    [[nodiscard]] std::string address() const;

    /// Waits for it. Nothing at the end of the input.
    [[nodiscard]] std::optional<char> read_byte() const;

    /// For the process that lent them: whether nobody reads the output any more.
    [[nodiscard]] bool has_reader_gone() const;

    /// Lost if the reader has gone.
    void write(std::string_view bytes) const;

private:
    struct Streams;
    explicit LentStreams(std::shared_ptr<const Streams> streams) : streams_(std::move(streams)) {}

    std::shared_ptr<const Streams> streams_;
};

} // namespace marionette::platform
