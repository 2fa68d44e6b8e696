// Does what a person does in Explorer:
//   open PROGRAM [FILE]   starts it with no console and no standard streams, and gives its exit code
//   drop FILE             drops the file on the window that is in front
//   read                  prints the text of the message box that is in front
#include "engine/platform/program.hpp"
#include "engine/platform/win32_process.hpp"

#include <shellapi.h>
#include <shlobj.h>

namespace {

using namespace marionette::platform;

int open_program(std::span<const std::string> command) {
    STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION started{};
    FreeConsole();
    if (!CreateProcessW(nullptr, win32::command_line(command).data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr,
                        &startup, &started)) {
        return 100;
    }
    DWORD code = 0;
    WaitForSingleObject(started.hProcess, INFINITE);
    GetExitCodeProcess(started.hProcess, &code);
    return static_cast<int>(code);
}

/// Windows copies the list into the window's process. Wine does not, so this does.
int drop(const std::string& file) {
    const HWND window = GetForegroundWindow();
    DWORD owner = 0;
    GetWindowThreadProcessId(window, &owner);
    const win32::Handle process = win32::own(OpenProcess(PROCESS_VM_OPERATION | PROCESS_VM_WRITE, FALSE, owner));
    const std::wstring names = win32::wide(file);
    const DROPFILES list{.pFiles = sizeof list, .fWide = TRUE};
    const std::size_t size = 2 * names.size();
    auto* const there =
        static_cast<char*>(VirtualAllocEx(process.get(), nullptr, sizeof list + size + 4, MEM_COMMIT, PAGE_READWRITE));
    const bool is_dropped = (GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_ACCEPTFILES) != 0 &&
                            WriteProcessMemory(process.get(), there, &list, sizeof list, nullptr) &&
                            WriteProcessMemory(process.get(), there + sizeof list, names.data(), size, nullptr) &&
                            PostMessageW(window, WM_DROPFILES, reinterpret_cast<WPARAM>(there), 0);
    return is_dropped ? 0 : 1;
}

BOOL CALLBACK print_text(HWND control, LPARAM /*unused*/) {
    std::array<wchar_t, 4096> text{};
    SendMessageW(control, WM_GETTEXT, text.size(), reinterpret_cast<LPARAM>(text.data()));
    return win32::write_all(GetStdHandle(STD_OUTPUT_HANDLE), win32::utf8(text.data()) + '\n') ? TRUE : FALSE;
}

} // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> words = start_program(argc, argv);
    if (words.at(0) == "read") {
        EnumChildWindows(GetForegroundWindow(), print_text, 0);
        return 0;
    }
    return words[0] == "drop" ? drop(words.at(1)) : open_program(std::span(words).subspan(1));
} catch (const std::exception&) {
    return 100;
}
