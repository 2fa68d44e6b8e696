#pragma once

#include <imgui.h>

#include <array>

namespace marionette::ui {

inline constexpr ImU32 accent_colour = IM_COL32(255, 184, 72, 255);

enum class TextSize { normal, small, large };

/// In the order of TextSize. Text that is scaled is blurred, so each size is a font of its own.
inline constexpr std::array<float, 3> font_points{19, 16, 30};

[[nodiscard]] inline ImFont& font_of(TextSize size) {
    return *ImGui::GetIO().Fonts->Fonts[static_cast<int>(size)];
}

/// Gives the current ImGui context our font, sizes and colours.
void apply_theme(float pixels_per_point);

} // namespace marionette::ui
