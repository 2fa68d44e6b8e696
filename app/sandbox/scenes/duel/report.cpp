#include "app/sandbox/scenes/duel/report.hpp"

#include "app/game/coach.hpp"
#include "app/sandbox/canvas.hpp"
#include "engine/ui/plot.hpp"
#include "engine/ui/short_text.hpp"
#include "engine/ui/theme.hpp"

#include <numeric>

namespace marionette::sandbox::duel {
namespace {

constexpr double row_height = 20;
constexpr double margin = 8;

int total(const auto& counts) {
    return std::accumulate(counts.begin(), counts.end(), 0);
}

/// A heading, and a row for each cause that there was.
Rect area_of(const game::Bout& bout) {
    const auto causes = std::ranges::count_if(bout.wounds(), [](const auto& lines) { return total(lines) > 0; });
    return {board_area.corner, {board_area.size.x, row_height * static_cast<double>(1 + causes) + 2 * margin}};
}

/// Such as "left (2), below, thrust". Lines that do not fit are left out.
ui::ShortText list_of(const std::array<int, game::line_names.size()>& lines) {
    constexpr std::size_t most_letters = 30;
    ui::ShortText list("");
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const std::string_view so_far = list;
        if (lines[line] > 0 && so_far.size() > most_letters) {
            return ui::ShortText("{}...", so_far);
        }
        if (lines[line] > 0) {
            const ui::ShortText times = lines[line] > 1 ? ui::ShortText(" ({})", lines[line]) : ui::ShortText("");
            list = ui::ShortText("{}{}{}{}", so_far, so_far.empty() ? "" : ", ",
                                 game::describe(static_cast<game::Line>(line)), std::string_view(times));
        }
    }
    return list;
}

} // namespace

void write_report(const game::Bout& bout, ImDrawList& pen) {
    const Rect area = area_of(bout);
    pen.AddRectFilled(ui::point(area.corner), ui::point(area.corner + area.size), ImGui::GetColorU32(ImGuiCol_WindowBg),
                      margin);
    glm::dvec2 corner = area.corner + glm::dvec2{1.5 * margin, margin};
    const auto write = [&](double across, ImU32 colour, std::string_view text) {
        const ImFont& font = ui::font_of(ui::TextSize::normal);
        pen.AddText(&font, ui::font_points[0], ui::point(corner + glm::dvec2{across, 0}), colour, text.data(),
                    text.data() + text.size());
    };
    const game::Bout::Tally& tally = bout.tally();
    const int taken = tally.hits[game::opponent];
    write(0, ui::accent_colour, taken == 0 ? ui::ShortText("Nothing hit you") : ui::ShortText("What hit you, and why"));
    write(250, ImGui::GetColorU32(ImGuiCol_TextDisabled),
          ui::ShortText("You blocked {}, landed {} and took {}", tally.blocks[game::player], tally.hits[game::player],
                        taken));
    for (std::size_t cause = 0; cause < bout.wounds().size(); ++cause) {
        if (const int count = total(bout.wounds()[cause]); count > 0) {
            corner.y += row_height;
            const ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text);
            write(0, ui::accent_colour, ui::ShortText("{}", count));
            write(24, colour, game::explain(static_cast<game::Cause>(cause)));
            write(250, colour, list_of(bout.wounds()[cause]));
        }
    }
}

DrawItem report_in_room(const game::Bout& bout, const scenery::Shapes& shapes, const Rigid& viewpoint,
                        double eye_height) {
    // It hangs beyond the sword's reach, and its lower edge is seen just over the heads of the replay.
    constexpr double distance_m = 2;
    constexpr double width_m = 2.2;
    const Rect area = area_of(bout);
    const double lower_edge = glm::mix(eye_height, 1.9, 2.0 / 3);
    const double middle = lower_edge + width_m * area.size.y / area.size.x / 2;
    return canvas_sheet(shapes, viewpoint * Rigid{{0, middle, -distance_m}}, width_m, area);
}

} // namespace marionette::sandbox::duel
