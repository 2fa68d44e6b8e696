#include "app/editor/document/history.hpp"

namespace marionette::editor {

Document& History::edit(std::string_view name) {
    if (!std::exchange(open_, true) || now_.name != name) {
        past_.push_back(now_);
        if (past_.size() > max_steps) {
            past_.pop_front();
        }
    }
    future_.clear();
    now_.name = name;
    now_.revision = ++edits_;
    return now_.document;
}

Document& History::edit_from_gesture_start(std::string_view name) {
    Document& document = edit(name);
    document = past_.back().document;
    return document;
}

Document& History::leave_pose() {
    // With a redo pending, undo has just restored this pose, and a new step would discard the redo.
    return now_.document.unkeyed && future_.empty() ? edit("Leave the pose") : now_.document;
}

void History::seek(int frame) {
    frame = std::clamp(frame, 0, Keyframes::last_frame);
    if (!has_motion(document().clip())) {
        now_.document.frame = frame; // Keep the pose, so that it can be the first key.
    } else if (frame != document().frame) {
        leave_pose().frame = frame;
        sample_clip(now_.document);
    }
}

void History::switch_clip(std::size_t index) {
    leave_pose().clip_index = index;
    now_.document.frame = 0;
    sample_clip(now_.document);
}

void History::undo() {
    open_ = false;
    if (!past_.empty()) {
        future_.push_back(std::exchange(now_, std::move(past_.back())));
        past_.pop_back();
    }
}

void History::redo() {
    open_ = false;
    if (!future_.empty()) {
        past_.push_back(std::exchange(now_, std::move(future_.back())));
        future_.pop_back();
    }
}

} // namespace marionette::editor
