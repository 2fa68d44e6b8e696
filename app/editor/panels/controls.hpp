#pragma once

#include "app/editor/view/pen.hpp"
#include "engine/ui/theme.hpp"
#include "engine/ui/widgets.hpp"

namespace marionette::editor {

/// A fixed window that fills `area`. End it with ImGui::End.
void begin_pane(const char* name, const Rect& area, ImGuiWindowFlags flags = 0);

/// Opens a centred modal dialog, unless it is open already. End it with `end_dialog`.
void begin_dialog(const char* title, float width);
void end_dialog(bool close);

void heading(const char* text);

/// A separator and a heading.
void section(const char* title);
/// A section with a button at its right. True if that was pressed.
bool section(const char* title, const char* button);

/// Shown while the last item is hovered.
void tooltip(const char* text);

enum class Icon { play, pause, earlier_key, later_key, start };
bool icon_button(Icon icon, const char* help);

/// A button sized to its text, and lit while `on`. True if it was pressed, which flips `on`.
bool toggle_button(const char* text, bool& on, const char* help);

/// True when the user commits a change to `text`. The new text is in `typed`.
bool text_field(const char* id, const std::string& text, std::string& typed, ImGuiInputTextFlags flags = 0);

/// Number fields that fill the rest of the line. Values are clamped to `range`, and NaN becomes 0.
bool number_fields(const char* id, std::span<double> numbers, double step, const char* format,
                   const Range& range = {-1e9, 1e9});

} // namespace marionette::editor
