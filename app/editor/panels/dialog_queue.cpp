#include "app/editor/panels/dialog_queue.hpp"

#include "app/editor/panels/controls.hpp"
#include "app/editor/panels/dialogs.hpp"

namespace marionette::editor {

void DialogQueue::show_message(const char* title, std::string text) {
    add([title, text = std::move(text)](const KeyStroke& stroke) {
        return ask(title, text, std::array{"OK"}, stroke).has_value();
    });
}

void DialogQueue::choose(FileChooser chooser, std::function<void(const std::filesystem::path&)> action) {
    add([this, chooser = std::move(chooser), action = std::move(action)](const KeyStroke& stroke) mutable {
        const std::optional<std::filesystem::path> chosen = chooser.lay_out(stroke.key == Key::escape);
        if (chosen && !chosen->empty()) {
            folder = chosen->parent_path();
            action(*chosen);
        }
        return chosen.has_value();
    });
}

void DialogQueue::dismiss() {
    waiting_.clear();
    dismissed_ = true;
}

void DialogQueue::lay_out(const KeyStroke& stroke) {
    if (std::exchange(dismissed_, false)) { // ImGui closes a popup only from inside it, or as another opens.
        begin_dialog("##none", 1);
        end_dialog(true);
    } else if (!waiting_.empty() && waiting_.front()(stroke)) {
        waiting_.pop_front();
    }
}

} // namespace marionette::editor
