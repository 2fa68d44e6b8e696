#include "engine/simulator/protocol/driver_pipes.hpp"

#include "engine/simulator/protocol/simulator_setup.hpp"

#include <fmt/format.h>

namespace marionette::protocol {

DriverPipes DriverPipes::from_standard_streams() try {
    return DriverPipes(platform::LentStreams::from_standard_streams());
} catch (const Failure& cause) {
    throw Failure(fmt::format("cannot pass standard input and output to the simulator: {}", cause.what()));
}

Result<DriverPipes> DriverPipes::open(const std::string& address) {
    if (std::optional<platform::LentStreams> streams = platform::LentStreams::open(address)) {
        return DriverPipes(std::move(*streams));
    }
    return lost_channel(simulator_variable::driver, address, "not two open descriptors");
}

std::optional<std::string> DriverPipes::read_line(std::size_t most_bytes) const {
    std::string line;
    // A byte at a time, as what follows the line may be for the next process that a launcher starts.
    while (const std::optional<char> byte = streams_.read_byte()) {
        if (*byte == '\n') {
            return line;
        }
        if (line.size() <= most_bytes) {
            line.push_back(*byte);
        }
    }
    return line.empty() ? std::nullopt : std::optional(std::move(line));
}

} // namespace marionette::protocol
