#include "engine/simulator/protocol/control_channel.hpp"

#include "engine/simulator/protocol/simulator_setup.hpp"

#include <fmt/format.h>

namespace marionette::protocol {

ControlSender::ControlSender() try : pipe_() {
} catch (const Failure& cause) {
    throw Failure(fmt::format("cannot open a channel to the simulator: {}", cause.what()));
}

void ControlSender::send(const ControlMessage& message) {
    if (message.incident) {
        unsent_.push_back(*message.incident);
    }
    ControlMessage next = message;
    if (!unsent_.empty()) {
        next.incident = unsent_.front();
    }
    if (pipe_.send(std::as_bytes(std::span(&next, 1))) && next.incident) {
        unsent_.pop_front();
    }
}

Result<ControlReceiver> ControlReceiver::open(const std::string& address) {
    if (std::unique_ptr<platform::MessagePipe> pipe = platform::MessagePipe::open(address)) {
        return ControlReceiver(std::move(pipe));
    }
    return lost_channel(simulator_variable::control, address, "no control channel");
}

std::optional<ControlMessage> ControlReceiver::receive() const {
    ControlMessage message;
    return pipe_->receive(std::as_writable_bytes(std::span(&message, 1))) ? std::optional(message) : std::nullopt;
}

} // namespace marionette::protocol
