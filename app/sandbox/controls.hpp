#pragma once

#include "app/sandbox/canvas.hpp"
#include "app/sandbox/command_table.hpp"
#include "engine/ui/live_sliders.hpp"
#include "engine/ui/plot.hpp"
#include "engine/ui/widgets.hpp"

namespace marionette::sandbox {

/// Starts a Dear ImGui window on the canvas. With a height of 0, it takes what it needs.
void begin_canvas_window(const char* name, const ImVec2& corner, const ImVec2& size);
/// Gives the part of the canvas that it took.
Rect end_canvas_window();

/// Text on a plate, in the largest size that fits. The plate fills the area, or if `snug` is only as wide as the text.
void draw_sign(const Rect& area, std::string_view text, ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text),
               bool snug = false);
/// The same on a layer, for a sign that often changes.
void draw_sign(ImDrawList& pen, const Rect& area, std::string_view text,
               ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text), bool snug = false);

/// Widgets for one update of the panel. They show a table's current values and change nothing: what the user does
/// becomes commands, which are applied afterwards. Any other ImGui widget can be used with `send`, and
/// `ui::note_hoverable` after it.
class Controls {
public:
    Controls(const CommandTable& commands, ui::LiveSliders& live) : sliders(live), commands_(commands) {}

    void send(std::string_view name, CommandValue value = {}) { sent.push_back({std::string(name), std::move(value)}); }

    /// As in ImGui, a width of 0 fits the text, and -FLT_MIN takes the rest of the line.
    void button(const char* text, std::string_view name, float width = 0);
    void checkbox(const char* text, std::string_view name);
    /// Fills the rest of the line with a choice's options from `first` on, as far as there are titles and options.
    void options(std::string_view name, std::initializer_list<const char*> titles, int first = 0);
    /// The same, as a row with a label.
    void choice(const char* label, std::string_view name, std::initializer_list<const char*> titles);
    void solver_rows();
    void joint_count_row();

    /// Calls `contents` in the window below the controls. In each update, only the first caller gets that window.
    void charts(const auto& contents, const ImVec2& size = {panel_canvas.x, labels_top - charts_top - 4}) {
        if (charts_area.size.x == 0) {
            begin_canvas_window("charts", {0, charts_top}, size);
            inside_charts = ui::free_area();
            contents();
            charts_area = end_canvas_window();
        }
    }

    std::vector<Command> sent;
    Rect charts_area;
    Rect inside_charts;       ///< Within that window's margins.
    ui::LiveSliders& sliders; ///< For values that change by themselves.

private:
    const CommandTable& commands_;
};

} // namespace marionette::sandbox
