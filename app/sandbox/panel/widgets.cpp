#include "app/sandbox/panel/widgets.hpp"

#include "app/sandbox/panel/theme.hpp"

#include <algorithm>

namespace marionette {
namespace {

/// On a plate of the panel's colour, in the largest size that fits.
void draw_sign(const Rect& area, std::string_view text, ImU32 colour, bool snug) {
    constexpr float padding = 8;
    const glm::vec2 room = area.size;
    const glm::vec2 centre = area.corner + area.size / 2.0;
    for (const TextSize size : {TextSize::large, TextSize::normal, TextSize::small}) {
        const float points = font_points[static_cast<std::size_t>(size)];
        const char* const end = text.data() + text.size();
        const ImVec2 needs = font_of(size).CalcTextSizeA(points, FLT_MAX, room.x - padding, text.data(), end);
        if (needs.y <= room.y || size == TextSize::small) {
            const glm::vec2 half = glm::vec2(snug ? std::min(needs.x + 4 * padding, room.x) : room.x, room.y) / 2.0F;
            ImDrawList& pen = *ImGui::GetBackgroundDrawList();
            pen.AddRectFilled({centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y},
                              ImGui::GetColorU32(ImGuiCol_WindowBg), snug ? padding : 0);
            pen.AddText(&font_of(size), points, {centre.x - needs.x / 2, centre.y - std::min(needs.y, room.y) / 2},
                        colour, text.data(), end, room.x - padding);
            return;
        }
    }
}

} // namespace

void label(const char* text) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", text);
    ImGui::SameLine(label_width);
}

bool choice_button(std::string_view text, bool lit, float width) {
    std::array<char, 128> shown{}; // More than any button is wide.
    text.copy(shown.data(), shown.size() - 1);
    std::replace(shown.begin(), shown.end(), '#', ' '); // ImGui reads two of them as the end of a label.
    if (lit) {
        for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
            ImGui::PushStyleColor(part, accent_colour);
        }
        ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32_BLACK);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
    const bool pressed = ImGui::Button(shown.data(), {width, 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(lit ? 4 : 0);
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
    return ImGui::Button(text, {ImGui::GetContentRegionAvail().x, 0});
}

LowGrips::~LowGrips() {
    // ImGui has no setting for a grip's height, so what it drew in the grip's colour is pressed flat.
    constexpr float share_of_height = 0.17F;
    const float foot = ImGui::GetItemRectMax().y;
    const ImU32 grip = ImGui::GetColorU32(ImGuiCol_SliderGrab) | IM_COL32_A_MASK;
    ImVector<ImDrawVert>& corners = ImGui::GetWindowDrawList()->VtxBuffer;
    for (ImDrawVert& corner : std::span(corners.begin() + first_corner_, corners.end())) {
        if ((corner.col | IM_COL32_A_MASK) == grip) {
            corner.pos.y = foot - (foot - corner.pos.y) * share_of_height;
        }
    }
}

void wrapped_text(std::string_view text) {
    ImGui::TextWrapped("%.*s", static_cast<int>(text.size()), text.data());
}

void draw_room_label(const Rect& area, const char* text, ImU32 colour) {
    draw_sign(area, text, colour, false);
}

void draw_banner(std::string_view text) {
    draw_sign(banner_area, text, ImGui::GetColorU32(ImGuiCol_Text), true);
}

} // namespace marionette
