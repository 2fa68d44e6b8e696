#pragma once

#include "app/editor/gui.hpp"
#include "app/editor/panels/file_chooser.hpp"

#include <deque>
#include <functional>

namespace marionette::editor {

/// Shows dialogs one at a time, in the order that they were added.
class DialogQueue {
public:
    using Dialog = std::function<bool(const KeyStroke&)>; ///< True once it is closed.

    std::filesystem::path folder = std::filesystem::current_path(); ///< Where the next file chooser should start.

    [[nodiscard]] bool empty() const { return waiting_.empty(); }
    void add(Dialog dialog) { waiting_.push_back(std::move(dialog)); }
    void show_message(const char* title, std::string text);
    /// Calls `action` with the chosen file, unless the user cancels.
    void choose(FileChooser chooser, std::function<void(const std::filesystem::path&)> action);
    /// Closes them all, unanswered.
    void dismiss();

    void lay_out(const KeyStroke& stroke);

private:
    std::deque<Dialog> waiting_;
    bool dismissed_ = false;
};

} // namespace marionette::editor
