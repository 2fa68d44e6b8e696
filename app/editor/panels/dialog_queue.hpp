#pragma once

#include "app/editor/gui.hpp"
#include "app/editor/panels/file_chooser.hpp"

#include <deque>
#include <functional>

namespace marionette::editor {

/// Dialogs, shown one at a time in the order that they came.
class DialogQueue {
public:
    using Dialog = std::function<bool(const Stroke&)>; ///< True once it is closed.

    std::filesystem::path folder = std::filesystem::current_path(); ///< Where the next file chooser should start.

    [[nodiscard]] bool empty() const { return waiting_.empty(); }
    void add(Dialog dialog) { waiting_.push_back(std::move(dialog)); }
    void tell(const char* title, std::string text);
    /// Calls `action`, unless the user gives up.
    void choose(FileChooser chooser, std::function<void(const std::filesystem::path&)> action);
    /// Closes them all, unanswered.
    void dismiss();

    void lay_out(const Stroke& stroke);

private:
    std::deque<Dialog> waiting_;
    bool dismissed_ = false;
};

} // namespace marionette::editor
