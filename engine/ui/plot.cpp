#include "engine/ui/plot.hpp"

namespace marionette::ui {

float width_of(std::string_view text) {
    return font_of(TextSize::small).CalcTextSizeA(small_text, FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

void write(ImDrawList& pen, const ImVec2& corner, ImU32 colour, std::string_view text) {
    pen.AddText(&font_of(TextSize::small), small_text, corner, colour, text.data(), text.data() + text.size());
}

void write(ImDrawList& pen, const Rect& area, double down, double across, ImU32 colour, std::string_view text) {
    float width = width_of(text);
    while (width > area.size.x + 8 && !text.empty()) {
        text.remove_prefix(1);
        width = width_of(text);
    }
    write(pen, point(area.corner + glm::dvec2((area.size.x - width) * across, down)), colour, text);
}

} // namespace marionette::ui
