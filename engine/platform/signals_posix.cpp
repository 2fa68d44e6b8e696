#include "engine/platform/signals.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

namespace marionette::platform {
namespace {

volatile std::sig_atomic_t interrupt_seen = 0;

// A signal handler may take no lock, so this is a fixed table. An OBJ file has a temporary file for each texture.
std::array<std::atomic<const char*>, 4096> files_to_remove;

void handle(int signal, void (*handler)(int)) {
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
}

/// A signal that we were started with ignored, as by nohup, stays so.
void handle_unless_ignored(int signal, void (*handler)(int)) {
    if (struct sigaction now = {}; sigaction(signal, nullptr, &now) == 0 && now.sa_handler == SIG_DFL) {
        handle(signal, handler);
    }
}

void clean_up_and_die(int signal) {
    for (const std::atomic<const char*>& slot : files_to_remove) {
        if (const char* const path = slot.load()) {
            unlink(path);
        }
    }
    handle(signal, SIG_DFL);
    std::raise(signal);
}

void note_interrupt(int signal) {
    interrupt_seen = 1;
    handle(signal, clean_up_and_die); // A second signal kills a program that is stuck.
}

void replace_entry(const char* from, const char* to) {
    for (std::atomic<const char*>& slot : files_to_remove) {
        if (const char* expected = from; slot.compare_exchange_strong(expected, to)) {
            return;
        }
    }
}

} // namespace

void clean_up_on_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGABRT}) {
        handle_unless_ignored(signal, clean_up_and_die);
    }
    handle_unless_ignored(SIGXFSZ, [](int) {}); // Not SIG_IGN, which the programs that we start would inherit.
}

void catch_interrupts() {
    handle(SIGINT, note_interrupt);
    handle(SIGTERM, note_interrupt);
    // A terminal that closes may send this more than once, and nobody is there to mean the second.
    if (struct sigaction now = {}; sigaction(SIGHUP, nullptr, &now) == 0 && now.sa_handler != SIG_IGN) {
        handle(SIGHUP, [](int) { interrupt_seen = 1; });
    }
    handle(SIGPIPE, SIG_IGN);
}

bool interrupted() {
    return interrupt_seen != 0;
}

void remove_if_killed(const std::filesystem::path& path) {
    replace_entry(nullptr, path.c_str());
}

void keep_if_killed(const std::filesystem::path& path) {
    replace_entry(path.c_str(), nullptr);
}

} // namespace marionette::platform
