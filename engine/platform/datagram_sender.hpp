#pragma once

#include "engine/platform/status.hpp"

#include <memory>
#include <string>

namespace marionette::platform {

/// Sends UDP datagrams to one address.
class DatagramSender {
public:
    /// Looks the host up, as IPv4. Throws a Failure with the cause alone if it is unknown.
    /// Unless it `may_wait` for room in the system's queue, a full queue is an error.
    DatagramSender(const std::string& host, const std::string& port, bool may_wait = false);
    ~DatagramSender();
    DatagramSender(const DatagramSender&) = delete;
    DatagramSender& operator=(const DatagramSender&) = delete;

    /// That nobody listens is no error, as the receiver may start later.
    Status send(std::string_view bytes);

private:
    struct Socket;
    std::unique_ptr<Socket> socket_;
};

} // namespace marionette::platform
