#include "app/sandbox/panel/help.hpp"

#include "app/sandbox/panel/theme.hpp"

namespace marionette {
namespace {

struct Row {
    const char* control;
    const char* effect;
};

void section(const char* title, std::initializer_list<Row> rows) {
    constexpr float effect_column = 122;
    ImGui::TextDisabled("%s", title);
    for (const Row& row : rows) {
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(accent_colour), "%s", row.control);
        ImGui::SameLine(effect_column);
        ImGui::TextUnformatted(row.effect);
    }
    ImGui::Dummy({0, 4});
}

} // namespace

void lay_out_help(const ViewSettings& view) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 1));
    if (view.mouse_is_user) {
        section("HANDS", {{"Drag a cube", "Pick it up"},
                          {"Drag", "Move a hand (Tab: other)"},
                          {"Shift + drag", "Turn it"},
                          {"Wheel", "Push it (Shift: roll)"},
                          {"Middle, Space", "Squeeze, to grab"},
                          {"Ctrl + click, F", "Trigger"},
                          {"X, B", "Scene here, VR panel"}});
        section("WITH THE RIGHT BUTTON HELD", {{"Mouse", "Look around"}, {"W A S D, Q E", "Walk, crouch and rise"}});
    } else {
        section("CONTROLLERS", {{"Squeeze", "Grab an orange cube"},
                                {"Trigger", "Press what you point at"},
                                {"A, X, trackpad", "Bring the scene here"},
                                {"B, Y, menu", "Show or hide the panel"}});
    }
    if (view.mirror) {
        section("KEYS", {{"Arrows, PgUp", "Move the cube"},
                         {"A, D", "Remove or add a joint"},
                         {"S, E", "Switch solver, easing"},
                         {"V", "Next view"},
                         {"H, P, Esc", "Help, panel, quit"}});
    }
    ImGui::PopStyleVar();
}

} // namespace marionette
