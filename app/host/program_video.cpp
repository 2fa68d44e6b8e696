#include "app/host/program_video.hpp"

#include <algorithm>
#include <utility>

namespace marionette::host {

void ProgramVideo::follow(const protocol::FrameChannel& frames) {
    next_.number = shown_.number;
    if (!frames.read(next_)) {
        return;
    }
    frames.acknowledge(next_);
    try {
        if (!failure_) {
            add_new_picture();
        }
    } catch (const Failure& fault) {
        failure_ = Error{fault.what()};
    }
    std::swap(shown_, next_);
}

void ProgramVideo::add_new_picture() {
    if (!clock_ || next_.seconds < shown_.seconds) { // A new instance starts its clock again.
        earlier_frames_ = file_.frame_count();
        clock_.emplace(next_.seconds);
    }
    const std::size_t due = earlier_frames_ + clock_->frames_due(next_.seconds, file_.frames_per_second());
    while (file_.frame_count() < due) {
        file_.add(file_.frame_count() + 1 < due ? shown_.picture() : next_.picture());
    }
}

void ProgramVideo::finish(const protocol::FrameChannel& frames) {
    follow(frames);
    if (failure_) {
        throw Failure(failure_->message);
    }
    file_.finish();
}

} // namespace marionette::host
