#include "app/sandbox/shell/panel.hpp"

#include "engine/ui/theme.hpp"

namespace marionette::sandbox {
namespace {

const HelpSection dragging_help{
    "YOUR HANDS",
    {{"Space", "Squeeze"}, {"F", "Trigger"}, {"B", "VR panel"}, {"Tab", "Other hand"}, {"X", "Scene here"}},
    {{"Drag", "Move a hand, or grab"},
     {"Shift + drag", "Turn the hand"},
     {"Wheel", "Push it (Shift: roll)"},
     {"Right button", "Look; W A S D walk"}}};
const std::vector<HelpEntry> grabbing_help{{"Squeeze", "Grab"}, {"Trigger", "Press what you point at"}};
const std::vector<HelpEntry> button_help{{"A, X, trackpad", "Bring the scene here"},
                                         {"B, Y, menu", "Show or hide the panel"}};
const HelpSection window_help{
    "THE WINDOW",
    {{"V", "View"}, {"H", "Help"}, {"P", "Panel"}, {"F12", "Record"}, {"Esc", "Quit"}, {"Drop a file", "Open it"}},
    {}};

void heading(const char* title) {
    constexpr float space_above = 4;
    if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y) {
        ImGui::Dummy({0, space_above});
    }
    ImGui::TextDisabled("%s", title);
}

/// The effect starts at `column`, or if that is 0, `gap` after the control.
void write(const HelpEntry& entry, float column, float gap) {
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ui::accent_colour), "%s", entry.control);
    ImGui::SameLine(column, gap);
    ImGui::TextUnformatted(entry.effect);
}

void rows(std::span<const HelpEntry> entries) {
    constexpr float effect_column = 122;
    for (const HelpEntry& entry : entries) {
        write(entry, effect_column, 0);
    }
}

void keys(std::span<const HelpEntry> entries) {
    constexpr float inner_gap = 6;
    constexpr float outer_gap = 16;
    const float line_width = ImGui::GetContentRegionAvail().x;
    float used = line_width;
    for (const HelpEntry& entry : entries) {
        const float width = ImGui::CalcTextSize(entry.control).x + inner_gap + ImGui::CalcTextSize(entry.effect).x;
        if (used + outer_gap + width <= line_width) {
            ImGui::SameLine(0, outer_gap);
            used += outer_gap + width;
        } else {
            used = width;
        }
        write(entry, 0, inner_gap);
    }
}

/// With no window there is no keyboard, so the keys are left out.
void section(const HelpSection& help, bool window) {
    if (help.title != nullptr) {
        heading(help.title);
        keys(window ? help.keys : std::span<const HelpEntry>());
        rows(help.rows);
    }
}

} // namespace

void lay_out_help(const ViewSettings& view, const SceneTraits& scene) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 1));
    section(scene.help, view.window);
    if (view.mouse_is_user) {
        const HelpSection& mouse = scene.mouse_help.title != nullptr ? scene.mouse_help : dragging_help;
        heading(mouse.title);
        rows(mouse.rows);
        keys(mouse.keys);
    } else {
        heading("CONTROLLERS");
        rows(scene.controller_help.empty() ? grabbing_help : scene.controller_help);
        rows(button_help);
    }
    if (view.window) {
        section(window_help, true);
    }
    ImGui::PopStyleVar();
}

} // namespace marionette::sandbox
