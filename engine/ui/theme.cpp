#include "engine/ui/theme.hpp"

#include <cstdint>
#include <span>

namespace marionette::ui {
namespace embedded {
extern const std::span<const std::uint8_t> panel_font;
}

void apply_theme(float pixels_per_point) {
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig font;
    font.FontDataOwnedByAtlas = false;
    font.OversampleH = 1;
    font.PixelSnapH = true;
    for (const float points : font_points) {
        // ImGui only reads a font that it does not own.
        io.Fonts->AddFontFromMemoryTTF(const_cast<std::uint8_t*>(embedded::panel_font.data()),
                                       static_cast<int>(embedded::panel_font.size()), points * pixels_per_point, &font,
                                       io.Fonts->GetGlyphRangesCyrillic());
    }
    io.Fonts->Build();
    io.FontGlobalScale = 1 / pixels_per_point;

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {14, 12};
    style.WindowRounding = 8;
    style.WindowBorderSize = 0;
    style.FramePadding = {8, 4};
    style.FrameRounding = 4;
    style.GrabRounding = 3;
    style.GrabMinSize = 14;
    style.ScrollbarSize = 22; // Wide enough for a pointer held at arm's length.
    style.ItemSpacing = {5, 5};
    style.CellPadding = {4, 1};

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 colour) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
        }
    };
    paint({ImGuiCol_WindowBg}, IM_COL32(20, 24, 31, 255));
    paint({ImGuiCol_Text}, IM_COL32(232, 236, 242, 255));
    paint({ImGuiCol_TextDisabled}, IM_COL32(150, 161, 178, 255));
    paint({ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Separator}, IM_COL32(48, 56, 70, 255));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered}, IM_COL32(72, 84, 104, 255));
    paint({ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive}, IM_COL32(92, 106, 130, 255));
    paint({ImGuiCol_ScrollbarBg}, IM_COL32(30, 35, 45, 255));
    paint({ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive},
          IM_COL32(110, 124, 148, 255));
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, accent_colour);
    paint({ImGuiCol_PlotHistogram}, IM_COL32(176, 118, 36, 255));
}

} // namespace marionette::ui
