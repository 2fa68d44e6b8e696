#include "engine/platform/channels/lent_streams.hpp"

#include "engine/platform/channels/lent_handles.hpp"

#include <winternl.h>

namespace marionette::platform {

const std::string_view lost_channel_hint =
    "the marionette that started the program has ended, or the program runs as another user";

struct LentStreams::Streams {
    win32::Handle input;
    win32::Handle output;
};

LentStreams LentStreams::from_standard_streams() {
    Streams copies{win32::duplicate(GetStdHandle(STD_INPUT_HANDLE)), win32::duplicate(GetStdHandle(STD_OUTPUT_HANDLE))};
    if (!copies.input || !copies.output || !SetStdHandle(STD_OUTPUT_HANDLE, GetStdHandle(STD_ERROR_HANDLE))) {
        throw Failure(win32::error_text());
    }
    return LentStreams(std::make_shared<Streams>(std::move(copies)));
}

std::optional<LentStreams> LentStreams::open(const std::string& address) {
    std::optional<win32::LentHandles> lent = win32::borrow(address, 2);
    if (!lent) {
        return std::nullopt;
    }
    return LentStreams(std::make_shared<Streams>(Streams{std::move(lent->handles[0]), std::move(lent->handles[1])}));
}

std::string LentStreams::address() const {
    return win32::lend({streams_->input.get(), streams_->output.get()});
}

std::optional<char> LentStreams::read_byte() const {
    char byte = 0;
    return win32::read_some(streams_->input.get(), &byte, 1) > 0 ? std::optional(byte) : std::nullopt;
}

bool LentStreams::has_reader_gone() const {
    // Win32 tells of this only on a write, and a reader may take an empty write for the end. So ask the kernel.
    constexpr ULONG closing_state = 4; // FILE_PIPE_CLOSING_STATE, which only the driver kit defines.
    IO_STATUS_BLOCK outcome{};
    FILE_PIPE_LOCAL_INFORMATION pipe{};
    return NT_SUCCESS(NtQueryInformationFile(streams_->output.get(), &outcome, &pipe, sizeof pipe,
                                             FilePipeLocalInformation)) &&
           pipe.NamedPipeState == closing_state;
}

void LentStreams::write(std::string_view bytes) const {
    win32::write_all(streams_->output.get(), bytes);
}

} // namespace marionette::platform
