#include "app/sandbox/scenes/robot/gauge.hpp"

#include "engine/ui/plot.hpp"
#include "engine/ui/short_text.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::sandbox::robot {

void draw_gauge(const Joint& joint, double value, bool near_limit, const Rect& area) {
    using ui::point, ui::write;
    const std::string_view name = joint.name;
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    const ImU32 colour = near_limit ? ui::accent_colour : ImGui::GetColorU32(ImGuiCol_Text);
    const bool endless = !std::isfinite(joint.limits[0].width());
    const Range range = endless ? Range{-half_turn, half_turn} : joint.limits[0];
    const double share =
        ((endless ? std::remainder(value, full_turn) : value) - range.min) / std::max(range.width(), 1e-9);
    const Rect track{area.corner + glm::dvec2(area.size.x / 2 - 4, 22), {8, area.size.y - 58}};
    const glm::dvec2 mark = track.corner + glm::dvec2(4, track.size.y * (1 - share));
    write(area, 0, 0.5, ImGui::GetColorU32(ImGuiCol_TextDisabled),
          name.substr(0, name.ends_with("_joint") ? name.rfind('_') : name.size()));
    pen.AddRectFilled(point(track.corner), point(track.corner + track.size), ImGui::GetColorU32(ImGuiCol_FrameBg), 3);
    pen.AddRectFilled(point(glm::round(mark - glm::dvec2(12, 2))), point(glm::round(mark + glm::dvec2(12, 2))), colour,
                      2);
    write(area, area.size.y - 31, 0.5, colour,
          joint.kind == JointKind::slider ? ui::ShortText("{} mm", std::lround(value * 1e3))
                                          : ui::ShortText("{}°", std::lround(glm::degrees(value))));
    write(area, area.size.y - 16, 0.5, colour, near_limit ? "limit" : "");
}

} // namespace marionette::sandbox::robot
