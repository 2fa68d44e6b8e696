#include "engine/platform/datagram_sender.hpp"

#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace marionette::platform {

struct DatagramSender::Socket {
    std::unique_ptr<addrinfo, void (*)(addrinfo*)> address{nullptr, freeaddrinfo};
    int descriptor = -1;
};

DatagramSender::DatagramSender(const std::string& host, const std::string& port, bool may_wait)
    : socket_(std::make_unique<Socket>()) {
    const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(host.c_str(), port.c_str(), &hints, &found); error != 0) {
        throw Failure(gai_strerror(error));
    }
    socket_->address.reset(found);
    socket_->descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC | (may_wait ? 0 : SOCK_NONBLOCK), 0);
    if (socket_->descriptor < 0) {
        throw Failure(std::generic_category().message(errno));
    }
    const int allowed = 1; // The user may name a broadcast address.
    setsockopt(socket_->descriptor, SOL_SOCKET, SO_BROADCAST, &allowed, sizeof allowed);
}

DatagramSender::~DatagramSender() {
    close(socket_->descriptor);
}

Status DatagramSender::send(std::string_view bytes) {
    const addrinfo& to = *socket_->address;
    if (sendto(socket_->descriptor, bytes.data(), bytes.size(), 0, to.ai_addr, to.ai_addrlen) < 0) {
        return Error{std::generic_category().message(errno)};
    }
    return success;
}

} // namespace marionette::platform
