#pragma once

#include "engine/platform/thread_priority.hpp"

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

namespace marionette::jobs {

/// One thread that does jobs in the order in which they came. Its destructor waits for them all.
class Worker {
public:
    /// In the `background`, it does not take a core from a frame, and nor do threads that its jobs start.
    explicit Worker(bool background = true);
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// What `work` returns or throws goes to the future, which may be dropped without waiting. What it captures is
    /// destroyed on the worker's thread.
    template <typename Work>
    auto submit(Work work) {
        // A packaged_task keeps its function for as long as the future lives, so the function gives up what it holds.
        std::packaged_task task([work = std::move(work)]() mutable { return Work(std::move(work))(); });
        auto outcome = task.get_future();
        push(Job(std::move(task)));
        return outcome;
    }

    /// Destroys `unwanted` on the worker's thread.
    template <typename T>
    void discard(T unwanted) {
        submit([unwanted = std::move(unwanted)] {});
    }

    /// Waits for the jobs that have come so far.
    void wait();

private:
    using Job = std::packaged_task<void()>;

    void push(Job job);
    void run(bool background);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job> jobs_;
    bool ending_ = false; ///< Only its thread uses this.
    std::thread thread_;
};

/// Whether `get` would return at once. False for a future with no work behind it.
template <typename T>
[[nodiscard]] bool is_ready(const std::future<T>& outcome, double patience_s = 0) {
    return outcome.valid() && outcome.wait_for(std::chrono::duration<double>(patience_s)) == std::future_status::ready;
}

/// Does `work` on a thread that nobody joins, for work that may never end, such as reading from a dead network share.
/// It must own all that it uses.
template <typename Work>
[[nodiscard]] auto start_detached(Work work) {
    std::packaged_task task([work = std::move(work)] {
        platform::run_in_background();
        return work();
    });
    auto outcome = task.get_future();
    std::thread(std::move(task)).detach();
    return outcome;
}

} // namespace marionette::jobs
