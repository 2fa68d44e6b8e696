#include "engine/jobs/worker.hpp"

namespace marionette::jobs {

Worker::Worker(bool background) : thread_(&Worker::run, this, background) {}

Worker::~Worker() {
    push(Job([this] { ending_ = true; }));
    thread_.join();
}

void Worker::wait() {
    submit([] {}).wait();
}

void Worker::push(Job job) {
    {
        const std::lock_guard lock(mutex_);
        jobs_.push_back(std::move(job));
    }
    changed_.notify_one();
}

void Worker::run(bool background) {
    if (background) {
        platform::run_in_background();
    }
    while (!ending_) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return !jobs_.empty(); });
        Job job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job();
    }
}

} // namespace marionette::jobs
