#pragma once

#include <marionette/result.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace marionette::protocol {

/// The two pipes to the process that drives a run: lines of requests come in on one, and answers go out on the other.
/// They stay open for as long as the process lives.
class DriverPipes {
public:
    /// For the parent. Its standard input and output become the pipes, which its children inherit. From then on,
    /// what it or they write to standard output goes to standard error.
    static DriverPipes from_standard_streams();
    /// For the simulator.
    static Result<DriverPipes> open(const std::string& address);

    [[nodiscard]] std::string address() const;

    /// Waits for a line, and gives it without its ending. Nothing once the driver has closed its end. Of a line longer
    /// than `most_bytes`, it keeps one byte more than that.
    [[nodiscard]] std::optional<std::string> read_line(std::size_t most_bytes) const;

    /// Whether nobody reads the answers any more. The end of the requests alone is only a request to exit.
    [[nodiscard]] bool has_driver_gone() const;

    /// Lost if the driver has gone.
    void write(std::string_view lines) const;

private:
    DriverPipes(int requests, int answers) : requests_(requests), answers_(answers) {}

    int requests_;
    int answers_;
};

} // namespace marionette::protocol
