#include "engine/platform/win32.hpp"

#include <algorithm>
#include <array>

namespace marionette::platform::win32 {

std::wstring wide(std::string_view utf8) {
    std::wstring text(utf8.size(), L'\0');
    const int size = static_cast<int>(utf8.size());
    text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, text.data(), size));
    return text;
}

std::string utf8(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0'); // A code unit takes up to three bytes.
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

std::string error_text(DWORD error) {
    constexpr DWORD on_one_line = FORMAT_MESSAGE_MAX_WIDTH_MASK;
    std::array<wchar_t, 512> words{};
    const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | on_one_line,
                                        nullptr, error, 0, words.data(), words.size(), nullptr);
    std::string text = utf8({words.data(), length});
    text.erase(text.find_last_not_of(". ") + 1);
    return text.empty() ? "error " + std::to_string(error) : text;
}

Handle open_shared(const wchar_t* path, DWORD access, DWORD disposition, SECURITY_ATTRIBUTES* security) {
    const DWORD flags = access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL; // To ask about a folder too.
    return own(CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, security, disposition,
                           flags, nullptr));
}

Handle duplicate(HANDLE handle, bool inheritable) {
    HANDLE copy = nullptr;
    if (handle != INVALID_HANDLE_VALUE) { // To DuplicateHandle, that value means this process.
        DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, inheritable ? TRUE : FALSE,
                        DUPLICATE_SAME_ACCESS);
    }
    return own(copy);
}

Handle take_standard_input() {
    Handle input = duplicate(GetStdHandle(STD_INPUT_HANDLE));
    SetStdHandle(STD_INPUT_HANDLE, open_shared(L"NUL", GENERIC_READ).release());
    return input;
}

Pipe make_pipe(DWORD capacity) {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (!CreatePipe(&reading, &writing, nullptr, capacity)) {
        throw Failure(error_text());
    }
    return {own(reading), own(writing)};
}

bool write_all(HANDLE file, std::string_view bytes) {
    DWORD written = 0;
    if (is_console(file)) { // It would read bytes in its own code page.
        const std::wstring text = wide(bytes);
        return text.empty() || WriteConsoleW(file, text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
    }
    constexpr std::size_t most_at_once = std::size_t{16} << 20; // Network drives refuse much larger writes.
    for (; !bytes.empty(); bytes.remove_prefix(written)) {
        if (!WriteFile(file, bytes.data(), static_cast<DWORD>(std::min(bytes.size(), most_at_once)), &written,
                       nullptr)) {
            return false;
        }
    }
    return true;
}

std::size_t read_some(HANDLE file, char* bytes, std::size_t size) {
    DWORD got = 0;
    return ReadFile(file, bytes, static_cast<DWORD>(size), &got, nullptr) ? got : 0;
}

std::string read_to_end(HANDLE file) {
    std::string bytes;
    std::string chunk(std::size_t{1} << 16, '\0');
    while (const std::size_t size = read_some(file, chunk.data(), chunk.size())) {
        bytes.append(chunk, 0, size);
    }
    return bytes;
}

std::size_t bytes_waiting_in(HANDLE pipe) {
    DWORD size = 0;
    return PeekNamedPipe(pipe, nullptr, 0, nullptr, &size, nullptr) ? size : 0;
}

bool is_console(HANDLE file) {
    DWORD mode = 0;
    return GetFileType(file) == FILE_TYPE_CHAR && GetConsoleMode(file, &mode);
}

} // namespace marionette::platform::win32
