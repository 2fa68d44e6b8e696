#include "app/sandbox/panel/signs.hpp"

#include "engine/ui/theme.hpp"

#include <algorithm>

namespace marionette::sandbox {
namespace {

/// On a plate of the panel's colour, in the largest size that fits.
void draw_sign(const Rect& area, std::string_view text, ImU32 colour, bool snug) {
    constexpr float padding = 8;
    const glm::vec2 room = area.size;
    const glm::vec2 centre = area.corner + area.size / 2.0;
    for (const ui::TextSize size : {ui::TextSize::large, ui::TextSize::normal, ui::TextSize::small}) {
        const float points = ui::font_points[static_cast<std::size_t>(size)];
        const char* const end = text.data() + text.size();
        const ImVec2 needs = ui::font_of(size).CalcTextSizeA(points, FLT_MAX, room.x - padding, text.data(), end);
        if (needs.y <= room.y || size == ui::TextSize::small) {
            const glm::vec2 half = glm::vec2(snug ? std::min(needs.x + 4 * padding, room.x) : room.x, room.y) / 2.0F;
            ImDrawList& pen = *ImGui::GetBackgroundDrawList();
            pen.AddRectFilled({centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y},
                              ImGui::GetColorU32(ImGuiCol_WindowBg), snug ? padding : 0);
            pen.AddText(&ui::font_of(size), points, {centre.x - needs.x / 2, centre.y - std::min(needs.y, room.y) / 2},
                        colour, text.data(), end, room.x - padding);
            return;
        }
    }
}

} // namespace

void draw_room_label(const Rect& area, const char* text, ImU32 colour) {
    draw_sign(area, text, colour, false);
}

void draw_banner(std::string_view text) {
    draw_sign(banner_area, text, ImGui::GetColorU32(ImGuiCol_Text), true);
}

} // namespace marionette::sandbox
