#include "engine/platform/channels/message_pipe.hpp"

#include "engine/platform/channels/lent_handles.hpp"

namespace marionette::platform {
namespace {

constexpr DWORD capacity = 1U << 18U;

} // namespace

struct MessagePipe::Ends : win32::Pipe {};

MessagePipe::MessagePipe() : ends_(std::make_unique<Ends>(Ends{win32::make_pipe(capacity)})) {}

MessagePipe::MessagePipe(std::unique_ptr<Ends> ends) : ends_(std::move(ends)) {}

std::unique_ptr<MessagePipe> MessagePipe::open(const std::string& address) {
    std::optional<win32::LentHandles> lent = win32::borrow(address, 1);
    if (!lent || GetFileType(lent->handles[0].get()) != FILE_TYPE_PIPE) {
        return nullptr;
    }
    return std::unique_ptr<MessagePipe>(new MessagePipe(std::make_unique<Ends>(Ends{{std::move(lent->handles[0])}})));
}

MessagePipe::~MessagePipe() = default;

std::string MessagePipe::address() const {
    return win32::lend({ends_->reading.get()});
}

// The pipe itself knows only bytes. Each end looks first, so that it moves a whole message and never waits.

bool MessagePipe::send(std::span<const std::byte> message) const {
    return win32::bytes_waiting_in(ends_->reading.get()) + message.size() <= capacity / 2 &&
           win32::write_all(ends_->writing.get(), {reinterpret_cast<const char*>(message.data()), message.size()});
}

bool MessagePipe::receive(std::span<std::byte> message) const {
    return win32::bytes_waiting_in(ends_->reading.get()) >= message.size() &&
           win32::read_some(ends_->reading.get(), reinterpret_cast<char*>(message.data()), message.size()) ==
               message.size();
}

} // namespace marionette::platform
