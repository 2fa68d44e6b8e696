#pragma once

#include <imgui.h>

namespace marionette {

inline constexpr ImU32 accent_colour = IM_COL32(255, 184, 72, 255);

/// Gives the current ImGui context our font, sizes and colours.
void apply_theme(float pixels_per_point);

} // namespace marionette
