#include "engine/simulator/protocol/control_channel.hpp"

#include "engine/simulator/protocol/simulator_setup.hpp"

#include <fmt/format.h>

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstring>

namespace marionette::protocol {

ControlSender::ControlSender() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) != 0) {
        throw Failure(fmt::format("cannot open a channel to the simulator: {}", std::strerror(errno)));
    }
    sending_end_ = ends[0];
    receiving_end_ = ends[1];
}

ControlSender::~ControlSender() {
    close(sending_end_);
    close(receiving_end_);
}

std::string ControlSender::address() const {
    return std::to_string(receiving_end_);
}

void ControlSender::send(const ControlMessage& message) {
    if (message.incident) {
        unsent_.push_back(*message.incident);
    }
    ControlMessage next = message;
    if (!unsent_.empty()) {
        next.incident = unsent_.front();
    }
    if (::send(sending_end_, &next, sizeof next, MSG_DONTWAIT | MSG_NOSIGNAL) == sizeof next && next.incident) {
        unsent_.pop_front();
    }
}

Result<ControlReceiver> ControlReceiver::open(const std::string& address) {
    int end = -1;
    std::from_chars(address.data(), address.data() + address.size(), end);
    int type = 0;
    socklen_t size = sizeof type;
    if (getsockopt(end, SOL_SOCKET, SO_TYPE, &type, &size) != 0 || type != SOCK_SEQPACKET) {
        return Error{fmt::format("{} is '{}', which is no control channel; {}", simulator_variable::control, address,
                                 closed_descriptors_hint)};
    }
    return ControlReceiver(end);
}

std::optional<ControlMessage> ControlReceiver::receive() const {
    ControlMessage message;
    return recv(end_, &message, sizeof message, MSG_DONTWAIT) == sizeof message ? std::optional(message) : std::nullopt;
}

} // namespace marionette::protocol
