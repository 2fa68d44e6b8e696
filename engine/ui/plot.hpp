#pragma once

#include "engine/draw/camera.hpp"
#include "engine/ui/theme.hpp"

#include <string_view>

namespace marionette::ui {

inline constexpr float small_text = font_points[static_cast<int>(TextSize::small)];

[[nodiscard]] inline ImVec2 point(const glm::dvec2& at) {
    return {static_cast<float>(at.x), static_cast<float>(at.y)};
}

/// One of `count` equal columns in what is left of the current window.
[[nodiscard]] inline Rect column(std::size_t index, std::size_t count) {
    constexpr double gap = 12;
    const double width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<double>(count);
    return {{ImGui::GetCursorScreenPos().x + width * static_cast<double>(index), ImGui::GetCursorScreenPos().y},
            {width - gap, ImGui::GetContentRegionAvail().y}};
}

/// Small text, `down` points from the area's top, and aligned from its left edge (`across` = 0) to its right (1). Text
/// that is too long loses its start.
inline void write(const Rect& area, double down, double across, ImU32 colour, std::string_view text) {
    ImFont& font = font_of(TextSize::small);
    const char* const end = text.data() + text.size();
    const auto width = [&] { return font.CalcTextSizeA(small_text, FLT_MAX, 0, text.data(), end).x; };
    while (width() > area.size.x + 8 && !text.empty()) {
        text.remove_prefix(1);
    }
    const ImVec2 corner = point(area.corner + glm::dvec2((area.size.x - width()) * across, down));
    ImGui::GetWindowDrawList()->AddText(&font, small_text, corner, colour, text.data(), end);
}

} // namespace marionette::ui
