#include "engine/platform/stream_writer.hpp"

#include "engine/platform/log.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/platform/signals.hpp"

#include <marionette/result.hpp>

#include <fmt/format.h>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

namespace marionette::platform {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_live_lines = 128;  // Over a second of frames.
constexpr std::size_t most_waiting_lines = 8; // Where the writer waits, more would only take memory.

StreamWriter::Sink file_sink(const std::filesystem::path& path) {
    return [file = std::make_shared<OutputFile>(path)](std::string_view lines) {
        file->write(lines);
        file->publish();
    };
}

} // namespace

struct StreamWriter::Queue {
    std::string name;
    Backlog backlog = Backlog::wait;
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::string> lines;
    std::size_t dropped = 0; ///< Since the last warning.
    std::string failure;
    bool is_closed = false;
    bool is_done = false;

    void write_until_closed(const Sink& sink) {
        std::unique_lock lock(mutex);
        for (std::string text; failure.empty(); text.clear()) {
            changed.wait(lock, [&] { return is_closed || !lines.empty(); });
            const std::deque<std::string> batch = std::exchange(lines, {});
            const std::size_t lost = std::exchange(dropped, 0);
            if (batch.empty()) {
                return;
            }
            lock.unlock();
            changed.notify_all();
            warn_of(lost);
            for (const std::string& line : batch) {
                text += line;
            }
            try {
                sink(text);
                lock.lock();
            } catch (const Failure& fault) {
                lock.lock();
                failure = fault.what();
            }
        }
    }

    void warn_of(std::size_t lost) const {
        if (lost > 0) {
            log_warning(fmt::format("{} fell behind, so {} lines were dropped", name, lost));
        }
    }

    /// False after Ctrl-C, which cannot wake a condition variable, and so is looked for now and then.
    template <typename Condition>
    bool wait_for(std::unique_lock<std::mutex>& lock, const Condition& condition) {
        while (!changed.wait_for(lock, 50ms, condition)) {
            if (interrupted() && backlog != Backlog::keep) {
                return false;
            }
        }
        return true;
    }
};

StreamWriter::StreamWriter(const std::filesystem::path& path, Backlog backlog)
    : StreamWriter(path == "-" ? "standard output" : path.string(), file_sink(path), backlog) {}

StreamWriter::StreamWriter(std::string name, Sink sink, Backlog backlog) : queue_(std::make_shared<Queue>()) {
    queue_->name = std::move(name);
    queue_->backlog = backlog;
    std::thread([queue = queue_, sink = std::move(sink)]() mutable {
        queue->write_until_closed(std::exchange(sink, {})); // Its file is closed by the time that `finish` returns.
        const std::lock_guard lock(queue->mutex);
        queue->is_done = true;
        queue->changed.notify_all();
    }).detach();
}

StreamWriter::~StreamWriter() {
    try {
        finish();
    } catch (const Failure& fault) {
        log_line(fault.what());
    }
}

void StreamWriter::write(std::string line) {
    Queue& queue = *queue_;
    std::unique_lock lock(queue.mutex);
    const std::size_t most_lines = queue.backlog == Backlog::wait ? most_waiting_lines : most_live_lines;
    const auto has_room = [&] { return queue.lines.size() < most_lines || queue.is_done; };
    if (queue.backlog == Backlog::wait) {
        queue.wait_for(lock, has_room);
    } else if (queue.backlog == Backlog::drop && !has_room()) {
        queue.lines.pop_front();
        ++queue.dropped;
    }
    if (queue.is_done && !queue.failure.empty()) {
        queue.is_closed = true;
        throw Failure(queue.failure);
    }
    queue.lines.push_back(std::move(line));
    lock.unlock();
    queue.changed.notify_all();
}

void StreamWriter::finish() {
    Queue& queue = *queue_;
    std::unique_lock lock(queue.mutex);
    if (std::exchange(queue.is_closed, true)) {
        return;
    }
    queue.changed.notify_all();
    const auto is_done = [&] { return queue.is_done; };
    if (!queue.wait_for(lock, is_done) && !queue.changed.wait_for(lock, 1s, is_done)) {
        const std::size_t lost = std::exchange(queue.dropped, 0) + std::exchange(queue.lines, {}).size();
        lock.unlock();
        queue.warn_of(lost);
    } else if (!queue.failure.empty()) {
        throw Failure(queue.failure);
    }
}

} // namespace marionette::platform
