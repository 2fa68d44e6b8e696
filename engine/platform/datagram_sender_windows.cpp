#include "engine/platform/datagram_sender.hpp"

#include "engine/platform/win32.hpp"

#include <winsock2.h>
#include <ws2tcpip.h>

namespace marionette::platform {

struct DatagramSender::Socket {
    std::unique_ptr<ADDRINFOW, decltype(&FreeAddrInfoW)> address{nullptr, FreeAddrInfoW};
    SOCKET handle = INVALID_SOCKET;
};

DatagramSender::DatagramSender(const std::string& host, const std::string& port, bool may_wait)
    : socket_(std::make_unique<Socket>()) {
    WSADATA library;
    WSAStartup(MAKEWORD(2, 2), &library); // If it fails, so does the next call.
    const ADDRINFOW hints{.ai_flags = AI_NUMERICSERV, .ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    ADDRINFOW* found = nullptr;
    if (const int error = GetAddrInfoW(win32::wide(host).c_str(), win32::wide(port).c_str(), &hints, &found)) {
        throw Failure(win32::error_text(error));
    }
    socket_->address.reset(found);
    socket_->handle = WSASocketW(AF_INET, SOCK_DGRAM, IPPROTO_UDP, nullptr, 0, WSA_FLAG_NO_HANDLE_INHERIT);
    if (socket_->handle == INVALID_SOCKET) {
        throw Failure(win32::error_text(WSAGetLastError()));
    }
    u_long never_waits = may_wait ? 0 : 1;
    ioctlsocket(socket_->handle, FIONBIO, &never_waits);
    const BOOL allowed = TRUE; // The user may name a broadcast address.
    setsockopt(socket_->handle, SOL_SOCKET, SO_BROADCAST, reinterpret_cast<const char*>(&allowed), sizeof allowed);
}

DatagramSender::~DatagramSender() {
    closesocket(socket_->handle);
}

Status DatagramSender::send(std::string_view bytes) {
    const ADDRINFOW& to = *socket_->address;
    if (sendto(socket_->handle, bytes.data(), static_cast<int>(bytes.size()), 0, to.ai_addr,
               static_cast<int>(to.ai_addrlen)) == SOCKET_ERROR) {
        return Error{win32::error_text(WSAGetLastError())};
    }
    return success;
}

} // namespace marionette::platform
