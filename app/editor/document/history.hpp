#pragma once

#include "app/editor/document/document.hpp"

#include <deque>

namespace marionette::editor {

/// A document, and the ways back and forward through its edits.
class History {
public:
    static constexpr std::size_t most_steps = 1000;

    explicit History(Document document) : now_{std::move(document)} {}

    [[nodiscard]] const Document& document() const { return now_.document; }

    /// The document, to change. Edits of one name are one step of undo until `finish_edit`, as a drag's must be.
    Document& edit(std::string_view name);
    /// The same, but back as it was when the gesture began, for an edit whose steps would each lose something.
    Document& edit_afresh(std::string_view name);
    void finish_edit() { open_ = false; }
    [[nodiscard]] bool is_editing() const { return open_; }

    // What is looked at is no edit. But leaving a pose that is not keyed is one, so that undo can bring it back.
    void select(int joint) { now_.document.selected = joint; }
    void seek(int frame);
    void switch_clip(std::size_t index);

    /// Empty if there is nothing to undo.
    [[nodiscard]] std::string_view undo_name() const { return past_.empty() ? std::string_view() : now_.name; }
    [[nodiscard]] std::string_view redo_name() const {
        return future_.empty() ? std::string_view() : future_.back().name;
    }
    void undo();
    void redo();

    /// Changes with every edit, and comes back with undo. It is 0 for the document as it was given.
    [[nodiscard]] std::size_t revision() const { return now_.revision; }

private:
    struct Step {
        Document document;
        std::string name; ///< Of the edit that led here.
        std::size_t revision = 0;
    };

    Document& leave_pose();

    Step now_;
    std::deque<Step> past_;
    std::vector<Step> future_;
    std::size_t edits_ = 0;
    bool open_ = false;
};

} // namespace marionette::editor
