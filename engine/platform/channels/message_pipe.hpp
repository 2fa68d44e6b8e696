#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

namespace marionette::platform {

/// Carries messages of one size to this process or a descendant. It has no name, and neither end ever waits.
class MessagePipe {
public:
    /// For the sender. Throws a Failure with the cause alone.
    MessagePipe();
    /// For the receiver. Null if the address is not that of such a pipe.
    static std::unique_ptr<MessagePipe> open(const std::string& address);
    ~MessagePipe();
    MessagePipe(const MessagePipe&) = delete;
    MessagePipe& operator=(const MessagePipe&) = delete;

    [[nodiscard]] std::string address() const;

    /// False, with nothing sent, if the pipe is full.
    [[nodiscard]] bool send(std::span<const std::byte> message) const;
    /// The oldest message. False if none waits.
    [[nodiscard]] bool receive(std::span<std::byte> message) const;

private:
    struct Ends;
    explicit MessagePipe(std::unique_ptr<Ends> ends);

    std::unique_ptr<Ends> ends_;
};

} // namespace marionette::platform
