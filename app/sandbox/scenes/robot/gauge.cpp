#include "app/sandbox/scenes/robot/gauge.hpp"

#include "engine/ui/plot.hpp"
#include "engine/ui/short_text.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::sandbox::robot {
namespace {

using ui::point, ui::ShortText, ui::write;

Rect track_in(const Rect& area) {
    return {area.corner + glm::dvec2(area.size.x / 2 - 4, 32), {8, area.size.y - 68}};
}

} // namespace

void draw_gauge_track(ImDrawList& pen, const Joint& joint, const Rect& area) {
    std::string_view name = joint.name;
    name = name.substr(0, name.ends_with("_joint") ? name.rfind('_') : name.size());
    const Rect track = track_in(area);
    const ImU32 colour = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    // A long name shows its last two words, one above the other.
    if (const std::size_t gap = name.rfind('_'); gap != name.npos && ui::width_of(name) > area.size.x - 4) {
        const std::string_view before = name.substr(0, gap);
        write(pen, area, -2, 0.5, colour, before.substr(before.rfind('_') + 1));
        name.remove_prefix(gap + 1);
    }
    write(pen, area, 11, 0.5, colour, name);
    pen.AddRectFilled(point(track.corner), point(track.corner + track.size), ImGui::GetColorU32(ImGuiCol_FrameBg), 3);
}

GaugeReading read_gauge(const Joint& joint, double value, const Rect& area) {
    const bool endless = !std::isfinite(joint.limits[0].width());
    const Range range = endless ? Range{-half_turn, half_turn} : joint.limits[0];
    const double share =
        ((endless ? std::remainder(value, full_turn) : value) - range.min) / std::max(range.width(), 1e-9);
    const Rect track = track_in(area);
    return {std::round(track.corner.y + track.size.y * (1 - share)),
            std::round(joint.kind == JointKind::slider ? value * 1e3 : glm::degrees(value))};
}

void draw_gauge_value(ImDrawList& pen, const Joint& joint, const GaugeReading& reading, bool near_limit,
                      const Rect& area) {
    const ImU32 colour = near_limit ? ui::accent_colour : ImGui::GetColorU32(ImGuiCol_Text);
    const glm::dvec2 mark{std::round(area.corner.x + area.size.x / 2), reading.height};
    pen.AddRectFilled(point(mark - glm::dvec2(12, 2)), point(mark + glm::dvec2(12, 2)), colour);
    write(pen, area, area.size.y - 31, 0.5, colour,
          ShortText::number("", reading.number, 0, joint.kind == JointKind::slider ? " mm" : "°"));
    if (near_limit) {
        write(pen, area, area.size.y - 16, 0.5, colour, "limit");
    }
}

} // namespace marionette::sandbox::robot
