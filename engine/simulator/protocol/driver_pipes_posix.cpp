#include "engine/simulator/protocol/driver_pipes.hpp"

#include "engine/simulator/protocol/simulator_setup.hpp"

#include <fmt/format.h>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <sstream>

namespace marionette::protocol {
namespace {

/// Whether a call that failed is worth making again. Some drivers, such as Node.js, leave their pipes non-blocking.
bool wait_to_retry(int file, short event) {
    pollfd wanted{file, event, 0};
    return errno == EINTR || (errno == EAGAIN && (poll(&wanted, 1, -1) >= 0 || errno == EINTR));
}

} // namespace

DriverPipes DriverPipes::from_standard_streams() {
    const DriverPipes pipes(dup(STDIN_FILENO), dup(STDOUT_FILENO));
    if (pipes.requests_ < 0 || pipes.answers_ < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
        throw Failure(fmt::format("cannot pass standard input and output to the simulator: {}", std::strerror(errno)));
    }
    return pipes;
}

Result<DriverPipes> DriverPipes::open(const std::string& address) {
    DriverPipes pipes(-1, -1);
    char comma = 0;
    std::istringstream words(address);
    words >> pipes.requests_ >> comma >> pipes.answers_;
    if (!words || comma != ',' || fcntl(pipes.requests_, F_GETFD) < 0 || fcntl(pipes.answers_, F_GETFD) < 0) {
        return Error{fmt::format("{} is '{}', which is not two open descriptors; {}", simulator_variable::driver,
                                 address, closed_descriptors_hint)};
    }
    return pipes;
}

std::string DriverPipes::address() const {
    return fmt::format("{},{}", requests_, answers_);
}

std::optional<std::string> DriverPipes::read_line(std::size_t most_bytes) const {
    std::string line;
    // A byte at a time, as what follows the line may be for the next process that a launcher starts.
    for (char byte = 0;;) {
        const ssize_t size = read(requests_, &byte, 1);
        if (size < 0 && wait_to_retry(requests_, POLLIN)) {
            continue;
        }
        if (size <= 0 || byte == '\n') {
            return size > 0 || !line.empty() ? std::optional(std::move(line)) : std::nullopt;
        }
        if (line.size() <= most_bytes) {
            line.push_back(byte);
        }
    }
}

bool DriverPipes::has_driver_gone() const {
    pollfd answers{answers_, 0, 0}; // An error and a hang-up are reported without being asked for.
    return poll(&answers, 1, 0) > 0;
}

void DriverPipes::write(std::string_view lines) const {
    while (!lines.empty() && !has_driver_gone()) { // SIGPIPE would kill a program that is about to be asked to exit.
        if (const ssize_t size = ::write(answers_, lines.data(), lines.size()); size >= 0) {
            lines.remove_prefix(static_cast<std::size_t>(size));
        } else if (!wait_to_retry(answers_, POLLOUT)) {
            return;
        }
    }
}

} // namespace marionette::protocol
