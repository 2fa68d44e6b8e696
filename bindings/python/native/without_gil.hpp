#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <thread>

namespace marionette::python {

/// Releases the GIL while it lives. Unlike pybind11's guard, it lets the interpreter exit while a daemon thread has
/// one.
class WithoutGil {
public:
    WithoutGil() : state_(PyEval_SaveThread()) {}
    ~WithoutGil() { take_back(); }
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;

    /// Runs Python's signal handlers, and throws what they raise, such as KeyboardInterrupt.
    void check_signals() {
        take_back();
        const std::exception_ptr raised =
            PyErr_CheckSignals() != 0 ? std::make_exception_ptr(pybind11::error_already_set()) : nullptr;
        state_ = PyEval_SaveThread();
        if (raised) {
            std::rethrow_exception(raised);
        }
    }

private:
    void take_back() noexcept {
        try {
            PyEval_RestoreThread(state_);
        } catch (...) {
            // An interpreter that is exiting ends the thread by unwinding it, which would abort in a destructor.
            while (true) {
                std::this_thread::sleep_for(std::chrono::hours(1));
            }
        }
    }

    PyThreadState* state_;
};

} // namespace marionette::python
