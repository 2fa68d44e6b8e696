#include "app/editor/panels/dialogs.hpp"

#include "app/editor/panels/controls.hpp"

namespace marionette::editor {
namespace {

bool card(const char* name, const char* note, float width) {
    ImGui::PushID(name);
    const bool pressed = ImGui::Button("##card", {width, 62});
    ImGui::PopID();
    const Pen pen(*ImGui::GetWindowDrawList());
    const Point corner = point_of(ImGui::GetItemRectMin());
    ImGui::PushFont(&ui::font_of(ui::TextSize::normal));
    pen.text(corner + Point{12, 11}, name, ink::text);
    ImGui::PopFont();
    pen.text(corner + Point{12, 34}, note, ink::faint);
    return pressed;
}

void list_controls(const char* title, std::initializer_list<std::pair<const char*, const char*>> controls) {
    heading(title);
    for (const auto& [keys, effect] : controls) {
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ui::accent_colour), "%s", keys);
        ImGui::SameLine(160);
        ImGui::TextUnformatted(effect);
    }
    ImGui::Spacing();
}

} // namespace

std::optional<std::size_t> ask(const char* title, const std::string& text, std::span<const char* const> answers,
                               const KeyStroke& stroke) {
    constexpr float button_width = 110;
    begin_dialog(title, 500);
    ui::wrapped_text(text);
    ImGui::Dummy({0, 8});
    std::optional<std::size_t> answer;
    ImGui::SetCursorPosX(484 - static_cast<float>(answers.size()) * (button_width + 6));
    for (std::size_t index = 0; index < answers.size(); ++index) {
        const bool is_last = index + 1 == answers.size();
        if (ui::choice_button(answers[index], is_last, button_width) || (is_last && stroke.key == Key::enter) ||
            (index == 0 && stroke.key == Key::escape)) {
            answer = index;
        }
        ImGui::SameLine();
    }
    end_dialog(answer.has_value());
    return answer;
}

std::optional<Welcome> welcome(const KeyStroke& stroke) {
    using Choice = Welcome::Choice;
    std::optional<Welcome> chosen = stroke.key == Key::escape ? std::optional(Welcome{}) : std::nullopt;
    begin_dialog("Pose, key, play", 662);
    ImGui::TextDisabled("Drag a skeleton into a pose, press K to key it, and do the same at a later frame.");
    ImGui::Dummy({0, 4});
    heading("Try an example");
    for (std::size_t index = 0; index < examples.size(); ++index) {
        if (index % 4 != 0) {
            ImGui::SameLine();
        }
        if (card(examples[index].name, examples[index].note, 150)) {
            chosen = {Choice::example, &examples[index]};
        }
    }
    ImGui::Dummy({0, 4});
    heading("Or start your own");
    chosen = card("Open a file...", "Or drop one on the window", 202) ? Welcome{Choice::open} : chosen;
    ImGui::SameLine();
    chosen = card("New 2D skeleton", "Hinges in a plane", 202) ? Welcome{Choice::flat} : chosen;
    ImGui::SameLine();
    chosen = card("New 3D skeleton", "Balls, and hinges on any axis", 202) ? Welcome{Choice::solid} : chosen;
    end_dialog(chosen.has_value());
    return chosen;
}

bool show_help(const KeyStroke& stroke) {
    begin_dialog("Mouse and keys", 860);
    ImGui::BeginGroup();
    list_controls("Pose", {{"Drag an end effector", "The skeleton follows (IK)"},
                           {"Click a link or joint", "Select it, to turn by its ring (FK)"},
                           {"A, D", "Turn it by 5°, or 1° with Shift"},
                           {"X, Y, Z", "The axis for a ball joint"},
                           {"W, S", "Select the joint before, or after"},
                           {"Right-click, P", "Pin a joint in place"},
                           {"R", "The rest pose"},
                           {"Ctrl+M", "Mirror the limb's pose to the other side"},
                           {"Ctrl+Shift+M", "Flip the whole pose"}});
    list_controls("Look", {{"Drag the background", "Orbit, or pan in 2D"},
                           {"Right-drag", "The same, from anywhere"},
                           {"Shift-drag, middle-drag", "Pan"},
                           {"Wheel", "Zoom"},
                           {"V, or 2 and 3", "The flat view, or the orbit view"},
                           {"5, 6, 7", "From the front, the side, the top"},
                           {"F", "Fit everything in"}});
    ImGui::EndGroup();
    ImGui::SameLine(440);
    ImGui::BeginGroup();
    list_controls("Animate", {{"K, Delete", "Set a key, delete it"},
                              {"Space, C", "Play or pause"},
                              {"Left, Right", "One frame, or ten with Shift"},
                              {"Down, Up", "The key before, or after"},
                              {"Drag a key", "Move it, or copy it with Ctrl"},
                              {"Ctrl+C, Ctrl+V", "Copy and paste keys"},
                              {"U", "Show the curves"},
                              {"8, then K", "Try a wave, then bake it to keys"},
                              {"Comma, full stop", "The clip before, or after"}});
    list_controls("Build", {{"B", "Build the skeleton, or pose it"},
                            {"J", "Add a joint with each click"},
                            {"Shift-click", "Add one, welded to the other links"},
                            {"Ctrl+M", "Mirror the limb, or update its mirror"},
                            {"Delete", "Delete the selected joint"},
                            {"Ctrl+B", "Bind the mesh"},
                            {"Esc", "Close a menu, stop a tool, or deselect"}});
    ImGui::EndGroup();
    ImGui::SetCursorPosX(728);
    const bool closed = ui::choice_button("Close", true, 110) || stroke.key == Key::escape ||
                        stroke.key == Key::enter || asks_for_help(stroke);
    end_dialog(closed);
    return closed;
}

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

void DialogQueue::confirm_replacing(const std::filesystem::path& file, std::function<void()> action) {
    if (std::error_code unknown; !std::filesystem::exists(file, unknown)) {
        action();
        return;
    }
    add([name = file.filename().string(), action = std::move(action)](const KeyStroke& stroke) {
        const std::optional<std::size_t> answer =
            ask("Replace this file?", name + " already exists, and would be lost.", std::array{"Cancel", "Replace"},
                stroke);
        if (answer == 1U) {
            action();
        }
        return answer.has_value();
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
