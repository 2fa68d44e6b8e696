#pragma once

#include "engine/input/rig_state.hpp"
#include "engine/platform/channels/message_pipe.hpp"
#include "engine/simulator/protocol/faults.hpp"

#include <marionette/result.hpp>

#include <deque>
#include <optional>
#include <string>

namespace marionette::protocol {

struct ControlMessage {
    RigState rig;
    Conditions conditions;
    std::optional<Incident> incident;

    /// Such a message says nothing else.
    [[nodiscard]] bool asks_to_exit() const { return incident && incident->kind == Incident::Kind::exit; }
};

/// Live control of the simulator, from the program that owns the window.
class ControlSender {
public:
    ControlSender();

    [[nodiscard]] std::string address() const { return pipe_.address(); }

    /// Never blocks. A state that finds the channel full is dropped, as the next one replaces it; an incident waits.
    void send(const ControlMessage& message);

private:
    platform::MessagePipe pipe_;
    std::deque<Incident> unsent_;
};

/// The simulator's end. It borrows the channel, which the sender closes.
class ControlReceiver {
public:
    static Result<ControlReceiver> open(const std::string& address);

    /// The oldest message that waits. Never blocks.
    [[nodiscard]] std::optional<ControlMessage> receive() const;

private:
    explicit ControlReceiver(std::shared_ptr<const platform::MessagePipe> pipe) : pipe_(std::move(pipe)) {}
    std::shared_ptr<const platform::MessagePipe> pipe_;
};

} // namespace marionette::protocol
