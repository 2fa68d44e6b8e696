#include "engine/platform/channels/message_pipe.hpp"

#include <marionette/result.hpp>

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstring>

namespace marionette::platform {

struct MessagePipe::Ends {
    int sending = -1; ///< A receiver has none. It only borrows the other, which the sender closes.
    int receiving = -1;
};

MessagePipe::MessagePipe() : ends_(std::make_unique<Ends>()) {
    std::array<int, 2> pair{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, pair.data()) != 0) {
        throw Failure(std::strerror(errno));
    }
    *ends_ = {pair[0], pair[1]};
}

MessagePipe::MessagePipe(std::unique_ptr<Ends> ends) : ends_(std::move(ends)) {}

std::unique_ptr<MessagePipe> MessagePipe::open(const std::string& address) {
    auto ends = std::make_unique<Ends>();
    std::from_chars(address.data(), address.data() + address.size(), ends->receiving);
    int type = 0;
    socklen_t size = sizeof type;
    if (getsockopt(ends->receiving, SOL_SOCKET, SO_TYPE, &type, &size) != 0 || type != SOCK_SEQPACKET) {
        return nullptr;
    }
    return std::unique_ptr<MessagePipe>(new MessagePipe(std::move(ends)));
}

MessagePipe::~MessagePipe() {
    if (ends_->sending >= 0) {
        close(ends_->sending);
        close(ends_->receiving);
    }
}

std::string MessagePipe::address() const {
    return std::to_string(ends_->receiving);
}

bool MessagePipe::send(std::span<const std::byte> message) const {
    return ::send(ends_->sending, message.data(), message.size(), MSG_DONTWAIT | MSG_NOSIGNAL) == std::ssize(message);
}

bool MessagePipe::receive(std::span<std::byte> message) const {
    return recv(ends_->receiving, message.data(), message.size(), MSG_DONTWAIT) == std::ssize(message);
}

} // namespace marionette::platform
