// What the files for Windows share. No other file includes this.
#pragma once

#include <marionette/result.hpp>

#include <windows.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace marionette::platform::win32 {

/// Windows takes UTF-16. Its functions for bytes would use the code page of whichever program has loaded us.
[[nodiscard]] std::wstring wide(std::string_view utf8);
[[nodiscard]] std::string utf8(std::wstring_view wide);

/// The system's words for it, with no full stop.
[[nodiscard]] std::string error_text(DWORD error = GetLastError());

/// For the functions that fill a buffer and give the text's length, or the room that they need. Empty if it fails.
template <typename Fill>
std::wstring text_from(const Fill& fill) {
    std::wstring text;
    DWORD length = MAX_PATH;
    do {
        text.resize(length + 1);
        length = fill(text.data(), static_cast<DWORD>(text.size()));
    } while (length >= text.size());
    text.resize(length);
    return text;
}

struct CloseHandleOf {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseHandleOf>;

/// Null for either of the two values by which Windows reports a failure.
[[nodiscard]] inline Handle own(HANDLE handle) {
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// Opens a file so that others may still read, write, rename and delete it, as they may on Linux.
[[nodiscard]] Handle open_shared(const wchar_t* path, DWORD access, DWORD disposition = OPEN_EXISTING,
                                 SECURITY_ATTRIBUTES* security = nullptr);

[[nodiscard]] Handle duplicate(HANDLE handle, bool inheritable = false);

/// For a thread to wait on. NUL takes its place, as a DLL that looked at it while loading would wait as well.
[[nodiscard]] Handle take_standard_input();

struct Pipe {
    Handle reading;
    Handle writing;
};

/// Throws a Failure with the cause alone.
[[nodiscard]] Pipe make_pipe(DWORD capacity);

/// To a file, a pipe or a console. False, with the last error set, if not all could be written.
bool write_all(HANDLE file, std::string_view bytes);

/// Waits for at least one byte. Gives how many it read: 0 at the end, and after an error.
std::size_t read_some(HANDLE file, char* bytes, std::size_t size);

[[nodiscard]] std::string read_to_end(HANDLE file);

[[nodiscard]] std::size_t bytes_waiting_in(HANDLE pipe);

[[nodiscard]] bool is_console(HANDLE file);

} // namespace marionette::platform::win32
