#include "engine/platform/channels/lent_streams.hpp"

#include <marionette/result.hpp>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <sstream>

namespace marionette::platform {
namespace {

/// Whether a call that failed is worth making again. Some parents, such as Node.js, leave their pipes non-blocking.
bool wait_to_retry(int file, short event) {
    pollfd wanted{file, event, 0};
    return errno == EINTR || (errno == EAGAIN && (poll(&wanted, 1, -1) >= 0 || errno == EINTR));
}

} // namespace

const std::string_view lost_channel_hint = "a launcher has probably closed the descriptors that the program should "
                                           "inherit, as Python's subprocess does without close_fds=False";

void flush_programs_output() {
    std::fflush(stdout);
}

struct LentStreams::Streams {
    int input = -1;
    int output = -1;
};

LentStreams LentStreams::from_standard_streams() {
    const Streams copies{dup(STDIN_FILENO), dup(STDOUT_FILENO)};
    if (copies.input < 0 || copies.output < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
        throw Failure(std::strerror(errno));
    }
    return LentStreams(std::make_shared<Streams>(copies));
}

std::optional<LentStreams> LentStreams::open(const std::string& address) {
    Streams named;
    char comma = 0;
    std::istringstream words(address);
    words >> named.input >> comma >> named.output;
    if (!words || comma != ',' || fcntl(named.input, F_GETFD) < 0 || fcntl(named.output, F_GETFD) < 0) {
        return std::nullopt;
    }
    return LentStreams(std::make_shared<Streams>(named));
}

std::string LentStreams::address() const {
    return std::to_string(streams_->input) + ',' + std::to_string(streams_->output);
}

std::optional<char> LentStreams::read_byte() const {
    char byte = 0;
    ssize_t size = 0;
    do {
        size = read(streams_->input, &byte, 1);
    } while (size < 0 && wait_to_retry(streams_->input, POLLIN));
    return size > 0 ? std::optional(byte) : std::nullopt;
}

bool LentStreams::has_reader_gone() const {
    pollfd output{streams_->output, 0, 0}; // An error and a hang-up are reported without being asked for.
    return poll(&output, 1, 0) > 0;
}

void LentStreams::write(std::string_view bytes) const {
    while (!bytes.empty() && !has_reader_gone()) { // SIGPIPE would kill a program that is about to be asked to exit.
        if (const ssize_t size = ::write(streams_->output, bytes.data(), bytes.size()); size >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(size));
        } else if (!wait_to_retry(streams_->output, POLLOUT)) {
            return;
        }
    }
}

} // namespace marionette::platform
