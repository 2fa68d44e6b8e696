#pragma once

#include "app/editor/document/document.hpp"

#include <deque>

namespace marionette::editor {

struct UndoStep {
    Document document;
    std::string name; ///< Of the edit that led here.
    std::size_t revision = 0;
};

/// A stack of documents. Under the top, a step keeps only the keys that differ from those of the step above it: a list
/// of all the keys of a long capture takes megabytes, even though their poses are shared.
class UndoStack {
public:
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] const UndoStep& top() const { return entries_.back().step; }

    /// About how much memory the steps under the top one hold, in keys, imported motion and meshes.
    [[nodiscard]] std::size_t bytes() const;

    void push(UndoStep step);
    UndoStep pop();
    void drop_bottom() { entries_.pop_front(); }
    void clear() { entries_.clear(); }

private:
    /// How to make a clip from one of the step above. The step's own clip holds the keys between `head` and `tail`.
    struct Splice {
        std::size_t clip = 0;
        std::size_t source = 0; ///< The clip of the step above.
        std::size_t head = 0;   ///< How many of its first keys are the same.
        std::size_t tail = 0;   ///< Likewise of its last keys.
    };

    struct Entry {
        UndoStep step; ///< A clip is null if the step above has the very same.
        std::vector<Splice> splices;
        std::size_t bytes = 0;
    };

    static void pack(Entry& entry, const Document& above);
    static void unpack(Entry& entry, const Document& above);

    std::deque<Entry> entries_;
};

} // namespace marionette::editor
