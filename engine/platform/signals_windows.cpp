#include "engine/platform/signals.hpp"

#include "engine/platform/unfinished_files.hpp"

#include <windows.h>

#include <atomic>

namespace marionette::platform {
namespace {

std::atomic<bool> interrupt_seen = false;

// Windows calls handlers on a thread of their own, the newest first, until one gives TRUE. If none does, we end.

BOOL WINAPI clean_up(DWORD /*event*/) {
    for_each_unfinished_file([](const wchar_t* path) { DeleteFileW(path); });
    return FALSE;
}

BOOL WINAPI note_interrupt(DWORD event) {
    const bool is_first = !interrupt_seen.exchange(true);
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) {
        return is_first ? TRUE : FALSE; // A second one kills a program that is stuck.
    }
    // The console is closing. We end when this returns, or after five seconds, so let the program save its files.
    constexpr DWORD time_to_save_ms = 4500;
    Sleep(time_to_save_ms);
    return FALSE;
}

} // namespace

void clean_up_on_signals() {
    SetConsoleCtrlHandler(clean_up, TRUE);
}

void catch_interrupts() {
    [[maybe_unused]] static const BOOL once = SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool interrupted() {
    return interrupt_seen;
}

} // namespace marionette::platform
