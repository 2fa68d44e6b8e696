// marionette.exe is a windowed program, so that Explorer opens no console for it. Windows then gives it no console
// from a terminal either, and it has to join that itself.
#include "engine/platform/program.hpp"

#include "engine/platform/log.hpp"
#include "engine/platform/paths.hpp"
#include "engine/platform/platform.hpp"
#include "engine/platform/win32.hpp"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <shlobj.h>

#include <array>
#include <cstdio>

namespace marionette::platform {
namespace {

bool has_no_terminal = false;

bool leads_somewhere(HANDLE stream) {
    return GetFileType(stream) != FILE_TYPE_UNKNOWN;
}

struct StandardStream {
    DWORD name;
    std::FILE* in_c;
    const wchar_t* console;
    HANDLE inherited = GetStdHandle(name);
};

/// A file or pipe that it was redirected to comes first, and then the console.
void connect(const StandardStream& stream) {
    const bool is_inherited = leads_somewhere(stream.inherited);
    HANDLE handle =
        is_inherited ? stream.inherited : win32::open_shared(stream.console, GENERIC_READ | GENERIC_WRITE).release();
    SetStdHandle(stream.name, handle);
    // The C library made its streams before there was a console.
    if (handle != nullptr && _get_osfhandle(_fileno(stream.in_c)) != reinterpret_cast<std::intptr_t>(handle) &&
        std::freopen("NUL", stream.in_c == stdin ? "r" : "w", stream.in_c) != nullptr) {
        const int copy = _open_osfhandle(reinterpret_cast<std::intptr_t>(win32::duplicate(handle).release()), 0);
        _dup2(copy, _fileno(stream.in_c));
        _close(copy);
    }
}

/// For a program that was double-clicked, whose messages would otherwise be lost.
void log_to_file() {
    std::error_code only_costs_the_log;
    std::filesystem::create_directories(data_folder(), only_costs_the_log);
    const std::filesystem::path log = data_folder() / "log.txt";
    SetStdHandle(STD_ERROR_HANDLE, win32::open_shared(log.c_str(), GENERIC_WRITE, CREATE_ALWAYS).release());
}

/// "Open with" starts a program in Windows's own folder, and one in Program Files cannot write to its own. What the
/// user records would be lost there, so their documents become the current folder.
void leave_unwritable_folder(std::vector<std::string>& arguments) {
    std::array<wchar_t, MAX_PATH> documents{};
    const bool can_write = win32::own(CreateFileW(L".", FILE_ADD_FILE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr)) != nullptr;
    if (can_write || GetLastError() != ERROR_ACCESS_DENIED ||
        FAILED(SHGetFolderPathW(nullptr, CSIDL_PERSONAL, nullptr, 0, documents.data()))) {
        return;
    }
    for (std::string& word : arguments) {
        word = size_of(word) ? absolute_path(word).string() : word;
    }
    SetCurrentDirectoryW(documents.data());
}

} // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
    const std::array streams{StandardStream{STD_INPUT_HANDLE, stdin, L"CONIN$"},
                             StandardStream{STD_OUTPUT_HANDLE, stdout, L"CONOUT$"},
                             StandardStream{STD_ERROR_HANDLE, stderr, L"CONOUT$"}};
    if (AttachConsole(ATTACH_PARENT_PROCESS)) {
        for (const StandardStream& stream : streams) {
            connect(stream);
        }
    }
    if (!win32::is_console(GetStdHandle(STD_INPUT_HANDLE))) { // At a console, Ctrl-Z must still end the input.
        _setmode(_fileno(stdin), _O_BINARY);
    }
    ask_for_fine_timers();

    // Not `argv`, in which the C library may have expanded wildcards, or lost letters.
    int count = 0;
    const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count),
                                                                LocalFree);
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index) {
        arguments.push_back(win32::utf8(words.get()[index]));
    }
    has_no_terminal = !leads_somewhere(GetStdHandle(STD_ERROR_HANDLE));
    if (has_no_terminal) {
        log_to_file();
        leave_unwritable_folder(arguments);
    }
    return arguments;
}

bool messages_are_seen() {
    return !has_no_terminal;
}

void report_failure(std::string_view text) {
    log_line(text);
    if (has_no_terminal) {
        MessageBoxW(nullptr, win32::wide(text).c_str(), L"Marionette", MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
    }
}

} // namespace marionette::platform
