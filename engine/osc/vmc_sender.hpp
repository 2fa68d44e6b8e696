#pragma once

#include "engine/jobs/worker.hpp"
#include "engine/platform/datagram_sender.hpp"

#include <marionette/retarget.hpp>

namespace marionette::osc {

struct Destination {
    std::string host;
    std::string port;
};

/// `HOST:PORT`. The error gives only the cause.
Result<Destination> parse_destination(std::string_view text);

/// Streams a figure by the VMC protocol, as one OSC bundle over UDP for each frame, on a thread of its own.
class VmcSender {
public:
    /// If it `may_drop`, a frame that comes while the last is still being sent is dropped; else it waits. Throws a
    /// Failure if the host is unknown.
    VmcSender(const Destination& destination, bool may_drop);

    /// `fingers` has the left hand first, but describes each as a right hand.
    void send(double time, const BodyJoints& joints, const std::array<FingerTurns, 2>& fingers);

    /// Waits for the last frame, and warns of any that were dropped.
    void finish();

private:
    std::string name_;
    std::optional<platform::DatagramSender> socket_;
    bool may_drop_;
    std::size_t dropped_ = 0;
    bool has_warned_ = false; ///< Only the worker uses this.
    std::future<void> sending_;
    jobs::Worker worker_{/*background=*/false};
};

} // namespace marionette::osc
