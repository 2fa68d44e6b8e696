#include "app/editor/document/history.hpp"

namespace marionette::editor {

Document& History::edit(std::string_view name) {
    if (!std::exchange(open_, true) || now_.name != name) {
        past_.push(now_);
        while (past_.size() > max_steps || past_.bytes() > max_bytes_) {
            past_.drop_bottom();
            has_dropped_steps_ = true;
        }
    }
    future_.clear();
    now_.name = name;
    now_.revision = ++edits_;
    return now_.document;
}

Document& History::edit_from_gesture_start(std::string_view name) {
    Document& document = edit(name);
    document = past_.top().document;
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
        future_.push(std::exchange(now_, past_.pop()));
    }
}

void History::redo() {
    open_ = false;
    if (!future_.empty()) {
        past_.push(std::exchange(now_, future_.pop()));
    }
}

} // namespace marionette::editor
