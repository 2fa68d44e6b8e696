#pragma once

#include <imgui.h>

#include <cstddef>
#include <span>
#include <string_view>

namespace marionette::ui {

inline constexpr float label_width = 76;

/// Starts a row of controls with its name.
void label(const char* text);

/// ImGui's, which a Hover can light.
bool button(const char* text, float width = 0);
/// A button in the accent colour while it is `lit`.
bool lit_button(const char* text, bool lit, float width);
/// The same with no padding, and for any text, such as a file's name.
bool choice_button(std::string_view text, bool lit, float width);

/// A row of buttons that fills the line, with the one at `lit` lit. Gives the index of one that was pressed, or `lit`.
int choice_row(std::span<const char* const> names, int lit);

/// The same for the kinds from `first` on. True if the user chose another.
template <typename Kind>
bool choose(std::span<const char* const> names, Kind& chosen, Kind first = {}) {
    const int before = static_cast<int>(chosen) - static_cast<int>(first);
    const int after = choice_row(names, before);
    chosen = static_cast<Kind>(after + static_cast<int>(first));
    return after != before;
}

/// A button that takes the rest of the line.
bool wide_button(const char* text);

/// Of a slider's height.
inline constexpr float low_grip_share = 0.17F;

/// While it lives, the sliders of one line get a grip that lies along their foot, clear of their numbers.
class LowGrips {
public:
    LowGrips() : first_corner_(ImGui::GetWindowDrawList()->VtxBuffer.Size) {}
    ~LowGrips();
    LowGrips(const LowGrips&) = delete;
    LowGrips& operator=(const LowGrips&) = delete;

private:
    int first_corner_;
};

void wrapped_text(std::string_view text);

} // namespace marionette::ui
