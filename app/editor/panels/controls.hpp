#pragma once

#include "app/editor/view/pen.hpp"
#include "engine/ui/theme.hpp"
#include "engine/ui/widgets.hpp"

namespace marionette::editor {

/// A window that fills an area and stays there. End it with ImGui::End.
void begin_pane(const char* name, const Rect& area, ImGuiWindowFlags flags = 0);

/// Opens a box in the middle that takes all input, if it is not open. End it with `end_dialog`.
void begin_dialog(const char* title, float width);
void end_dialog(bool close);

void heading(const char* text);

/// A heading under a line.
void section(const char* title);
/// The same with a button at its end. True if that was pressed.
bool section(const char* title, const char* button);

/// For the last item, once the cursor has rested on it.
void tooltip(const char* text);

enum class Icon { play, pause, earlier_key, later_key, start };
bool icon_button(Icon icon, const char* help);

/// A button of a width to suit its text, lit while `on`. True if it was pressed, which flips `on`.
bool toggle_button(const char* text, bool& on, const char* help);

/// True when the user has finished with other text than `text`, which is then `typed`.
bool text_field(const char* id, const std::string& text, std::string& typed, ImGuiInputTextFlags flags = 0);

/// Numbers to drag or type, across the rest of the line. None ends up outside `range`, or not a number.
bool number_fields(const char* id, std::span<double> numbers, double step, const char* format,
                   const Range& range = {-1e9, 1e9});

} // namespace marionette::editor
