#pragma once

#include "app/editor/document/undo_stack.hpp"

namespace marionette::editor {

/// A document with undo and redo.
class History {
public:
    static constexpr std::size_t max_steps = 1000;

    /// The oldest steps are dropped once they hold more than `max_bytes`, as a few edits of a long clip's skeleton do.
    explicit History(Document document, std::size_t max_bytes = std::size_t{512} << 20)
        : now_{std::move(document)}, max_bytes_(max_bytes) {}

    [[nodiscard]] const Document& document() const { return now_.document; }

    /// The document to modify. Edits with the same name merge into one undo step until `finish_edit`, as in a drag.
    Document& edit(std::string_view name);
    /// Like `edit`, but first reverts to the gesture's start. For lossy edits, which must not accumulate in a drag.
    Document& edit_from_gesture_start(std::string_view name);
    void finish_edit() { open_ = false; }
    [[nodiscard]] bool is_editing() const { return open_; }

    // Navigation is not an edit, except that leaving an unkeyed pose makes an undo step, so that it can be recovered.
    void select(int joint) { now_.document.selected = joint; }
    void seek(int frame);
    void switch_clip(std::size_t index);

    /// Empty if there is nothing to undo.
    [[nodiscard]] std::string_view undo_name() const { return past_.empty() ? std::string_view() : now_.name; }
    [[nodiscard]] std::string_view redo_name() const {
        return future_.empty() ? std::string_view() : future_.top().name;
    }
    /// Whether undo no longer reaches back to the initial document.
    [[nodiscard]] bool has_dropped_steps() const { return has_dropped_steps_; }
    void undo();
    void redo();

    /// Changes with every edit, and is restored by undo. It is 0 for the initial document.
    [[nodiscard]] std::size_t revision() const { return now_.revision; }

private:
    Document& leave_pose();

    UndoStep now_;
    UndoStack past_;
    UndoStack future_;
    std::size_t max_bytes_;
    std::size_t edits_ = 0;
    bool open_ = false;
    bool has_dropped_steps_ = false;
};

} // namespace marionette::editor
