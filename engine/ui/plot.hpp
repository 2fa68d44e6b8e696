#pragma once

#include "engine/draw/camera.hpp"
#include "engine/ui/theme.hpp"

#include <string_view>

namespace marionette::ui {

inline constexpr float small_text = font_points[static_cast<int>(TextSize::small)];

[[nodiscard]] inline ImVec2 point(const glm::dvec2& at) {
    return {static_cast<float>(at.x), static_cast<float>(at.y)};
}

/// What is left of the current window.
[[nodiscard]] inline Rect free_area() {
    return {{ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y},
            {ImGui::GetContentRegionAvail().x, ImGui::GetContentRegionAvail().y}};
}

/// One of `count` equal columns.
[[nodiscard]] inline Rect column(const Rect& area, std::size_t index, std::size_t count, double gap = 12) {
    const double width = (area.size.x + gap) / static_cast<double>(count);
    return {{area.corner.x + width * static_cast<double>(index), area.corner.y}, {width - gap, area.size.y}};
}

/// Of small text.
[[nodiscard]] float width_of(std::string_view text);

/// Small text, from its top left corner.
void write(ImDrawList& pen, const ImVec2& corner, ImU32 colour, std::string_view text);

/// Small text, `down` points from the area's top, and aligned from its left edge (`across` = 0) to its right (1). Text
/// that is too long loses its start.
void write(ImDrawList& pen, const Rect& area, double down, double across, ImU32 colour, std::string_view text);

} // namespace marionette::ui
