#include "engine/platform/signals.hpp"

#include "engine/platform/unfinished_files.hpp"

#include <unistd.h>

#include <csignal>

namespace marionette::platform {
namespace {

volatile std::sig_atomic_t interrupt_seen = 0;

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
    for_each_unfinished_file([](const char* path) { unlink(path); });
    handle(signal, SIG_DFL);
    std::raise(signal);
}

void note_interrupt(int signal) {
    interrupt_seen = 1;
    handle(signal, clean_up_and_die); // A second signal kills a program that is stuck.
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

} // namespace marionette::platform
