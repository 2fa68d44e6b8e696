#include "engine/ui/hover.hpp"

#include <algorithm>

namespace marionette::ui {

Hover::Hover() {
    constexpr std::size_t most_on_a_panel = 64;
    controls_.reserve(most_on_a_panel);
    ImGui::GetIO().UserData = this;
}

Hover::~Hover() {
    ImGui::GetIO().UserData = nullptr;
}

void Hover::draw(Layer& layer, const std::optional<glm::dvec2>& pointer) const {
    constexpr ImU32 light = IM_COL32(205, 235, 255, 41); // Over a button, it gives the theme's colour for a hover.
    const auto is_under = [&](const Control& control) { return control.area.contains(*pointer); };
    const auto lit = pointer ? std::ranges::find_if(controls_, is_under) : controls_.end();
    if (ImDrawList* pen = layer.redraw(Fingerprint(lit - controls_.begin()));
        pen != nullptr && lit != controls_.end()) {
        const glm::vec2 low = lit->area.corner;
        const glm::vec2 size = lit->area.size;
        pen->AddRectFilled({low.x, low.y}, {low.x + std::min(size.x, lit->lit_width), low.y + size.y}, light,
                           ImGui::GetStyle().FrameRounding);
    }
}

void note_hoverable(float lit_width) {
    const bool is_disabled = ImGui::GetStyle().Alpha < 1; // ImGui shows it in no other public way.
    if (auto* hover = static_cast<Hover*>(ImGui::GetIO().UserData); hover != nullptr && !is_disabled) {
        const ImVec2 corner = ImGui::GetItemRectMin();
        const ImVec2 size = ImGui::GetItemRectSize();
        hover->controls_.push_back({{{corner.x, corner.y}, {size.x, size.y}}, lit_width});
    }
}

} // namespace marionette::ui
