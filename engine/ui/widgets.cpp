#include "engine/ui/widgets.hpp"

#include "engine/ui/hover.hpp"
#include "engine/ui/theme.hpp"

#include <algorithm>

namespace marionette::ui {

void label(const char* text) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", text);
    ImGui::SameLine(label_width);
}

bool button(const char* text, float width) {
    const bool pressed = ImGui::Button(text, {width, 0});
    note_hoverable();
    return pressed;
}

bool lit_button(const char* text, bool lit, float width) {
    if (!lit) {
        return button(text, width);
    }
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
        ImGui::PushStyleColor(part, accent_colour);
    }
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32_BLACK);
    const bool pressed = ImGui::Button(text, {width, 0});
    ImGui::PopStyleColor(4);
    return pressed;
}

bool choice_button(std::string_view text, bool lit, float width) {
    std::array<char, 128> shown{}; // More than any button is wide.
    text.copy(shown.data(), shown.size() - 1);
    std::replace(shown.begin(), shown.end(), '#', ' '); // ImGui reads two of them as the end of a label.
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
    const bool pressed = lit_button(shown.data(), lit, width);
    ImGui::PopStyleVar();
    return pressed;
}

int choice_row(std::span<const char* const> names, int lit) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    float spare = ImGui::GetContentRegionAvail().x + spacing;
    for (const char* name : names) {
        spare -= ImGui::CalcTextSize(name).x + spacing;
    }
    int chosen = lit;
    ImGui::PushID(names.back()); // Two rows may share a name.
    for (int i = 0; i < std::ssize(names); ++i) {
        if (i > 0) {
            ImGui::SameLine();
        }
        if (choice_button(names[i], i == lit,
                          ImGui::CalcTextSize(names[i]).x + spare / static_cast<float>(names.size()))) {
            chosen = i;
        }
    }
    ImGui::PopID();
    return chosen;
}

bool wide_button(const char* text) {
    return button(text, ImGui::GetContentRegionAvail().x);
}

LowGrips::~LowGrips() {
    // ImGui has no setting for a grip's height, so what it drew in the grip's colour is pressed flat.
    const float foot = ImGui::GetItemRectMax().y;
    const ImU32 grip = ImGui::GetColorU32(ImGuiCol_SliderGrab) | IM_COL32_A_MASK;
    ImVector<ImDrawVert>& corners = ImGui::GetWindowDrawList()->VtxBuffer;
    for (ImDrawVert& corner : std::span(corners.begin() + first_corner_, corners.end())) {
        if ((corner.col | IM_COL32_A_MASK) == grip) {
            corner.pos.y = foot - (foot - corner.pos.y) * low_grip_share;
        }
    }
}

void wrapped_text(std::string_view text) {
    ImGui::TextWrapped("%.*s", static_cast<int>(text.size()), text.data());
}

} // namespace marionette::ui
