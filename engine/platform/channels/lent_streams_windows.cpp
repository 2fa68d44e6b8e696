#include "engine/platform/channels/lent_streams.hpp"

#include "engine/platform/channels/lent_handles.hpp"

#include <winternl.h>

#include <atomic>
#include <cstdio>
#include <thread>

namespace marionette::platform {
namespace {

/// Win32 tells of this only on a write, and a reader may take an empty write for the end. So this asks the kernel,
/// which makes it wait for any write that is under way.
bool is_closing(HANDLE output) {
    constexpr ULONG closing_state = 4; // FILE_PIPE_CLOSING_STATE, which only the driver kit defines.
    IO_STATUS_BLOCK outcome{};
    FILE_PIPE_LOCAL_INFORMATION pipe{};
    return NT_SUCCESS(NtQueryInformationFile(output, &outcome, &pipe, sizeof pipe, FilePipeLocalInformation)) &&
           pipe.NamedPipeState == closing_state;
}

} // namespace

void flush_programs_output() {
    std::fflush(stdout);
    // Each C library has a `stdout` of its own, and a program from Microsoft's compiler uses one of these.
    for (const wchar_t* name : {L"ucrtbase.dll", L"ucrtbased.dll"}) {
        if (const HMODULE library = GetModuleHandleW(name)) {
            const auto find = [&](const char* function) {
                return reinterpret_cast<void*>(GetProcAddress(library, function));
            };
            const auto standard_stream = reinterpret_cast<void* (*)(unsigned)>(find("__acrt_iob_func"));
            reinterpret_cast<int (*)(void*)>(find("fflush"))(standard_stream(1));
        }
    }
}

const std::string_view lost_channel_hint =
    "the marionette that started the program has ended, or the program runs as another user";

struct LentStreams::Streams {
    Streams(win32::Handle in, win32::Handle out) : input(std::move(in)), output(std::move(out)) {}

    win32::Handle input;
    win32::Handle output;
    std::atomic<bool> has_reader_gone = false;
};

LentStreams LentStreams::from_standard_streams() {
    const auto streams =
        std::make_shared<Streams>(win32::take_standard_input(), win32::duplicate(GetStdHandle(STD_OUTPUT_HANDLE)));
    if (!streams->input || !streams->output || !SetStdHandle(STD_OUTPUT_HANDLE, GetStdHandle(STD_ERROR_HANDLE))) {
        throw Failure(win32::error_text());
    }
    std::thread([streams] {
        constexpr DWORD check_every_ms = 20;
        while (!is_closing(streams->output.get())) {
            Sleep(check_every_ms);
        }
        streams->has_reader_gone = true;
    }).detach();
    return LentStreams(streams);
}

std::optional<LentStreams> LentStreams::open(const std::string& address) {
    std::optional<win32::LentHandles> lent = win32::borrow(address, 2);
    if (!lent) {
        return std::nullopt;
    }
    return LentStreams(std::make_shared<Streams>(std::move(lent->handles[0]), std::move(lent->handles[1])));
}

std::string LentStreams::address() const {
    return win32::lend({streams_->input.get(), streams_->output.get()});
}

std::optional<char> LentStreams::read_byte() const {
    char byte = 0;
    return win32::read_some(streams_->input.get(), &byte, 1) > 0 ? std::optional(byte) : std::nullopt;
}

bool LentStreams::has_reader_gone() const {
    return streams_->has_reader_gone;
}

void LentStreams::write(std::string_view bytes) const {
    win32::write_all(streams_->output.get(), bytes);
}

} // namespace marionette::platform
