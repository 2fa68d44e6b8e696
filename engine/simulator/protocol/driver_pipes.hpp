#pragma once

#include "engine/platform/channels/lent_streams.hpp"

#include <marionette/result.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace marionette::protocol {

/// The two pipes to the process that drives a run: lines of requests come in on one, and answers go out on the other.
/// They stay open for as long as the process lives.
class DriverPipes {
public:
    /// For the parent. Its standard input and output become the pipes. From then on, what it or its children
    /// write to standard output goes to standard error.
    static DriverPipes from_standard_streams();
    /// For the simulator.
    static Result<DriverPipes> open(const std::string& address);

    [[nodiscard]] std::string address() const { return streams_.address(); }

    /// Waits for a line, and gives it without its ending. Nothing once the driver has closed its end. Of a line longer
    /// than `most_bytes`, it keeps one byte more than that.
    [[nodiscard]] std::optional<std::string> read_line(std::size_t most_bytes) const;

    /// Whether nobody reads the answers any more. The end of the requests alone is only a request to exit.
    [[nodiscard]] bool has_driver_gone() const { return streams_.has_reader_gone(); }

    /// Lost if the driver has gone.
    void write(std::string_view lines) const { streams_.write(lines); }

private:
    explicit DriverPipes(platform::LentStreams streams) : streams_(std::move(streams)) {}

    platform::LentStreams streams_;
};

} // namespace marionette::protocol
