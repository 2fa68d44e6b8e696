#include "app/sandbox/scenes/compare/plots.hpp"

#include "app/sandbox/controls.hpp"
#include "engine/ui/plot.hpp"
#include "engine/ui/short_text.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::sandbox::compare {
namespace {

using ui::column, ui::point, ui::small_text, ui::write;

ImU32 ink(const glm::vec3& linear) {
    const glm::vec3 encoded = glm::pow(glm::mix(linear, glm::vec3(1), 0.08F), glm::vec3(1 / 2.2F));
    return ImGui::GetColorU32({encoded.r, encoded.g, encoded.b, 1});
}

/// Each solver has a shape as well as a colour.
void draw_marker(std::size_t solver, const ImVec2& centre) {
    struct Shape {
        int corners;
        float radius;
        float turn; ///< Of the first corner, in radians.
    };
    constexpr auto quarter = static_cast<float>(half_turn / 2);
    constexpr std::array<Shape, compared_solvers.size()> shapes{
        {{12, 4, 0}, {4, 5.5F, quarter / 2}, {3, 6, -quarter}, {4, 5.5F, 0}}};
    const auto [corners, radius, turn] = shapes[solver];
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    for (int corner = 0; corner < corners; ++corner) {
        const float angle = turn + 4 * quarter * static_cast<float>(corner) / static_cast<float>(corners);
        pen.PathLineTo({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
    }
    pen.PathFillConvex(ink(compared_solvers[solver].colour));
}

/// On a logarithmic scale, as the solvers differ by factors.
struct Plot {
    const char* title;
    double Reading::*value;
    double per_unit;
    int lowest_decade;
    int highest_decade;
};

constexpr std::array<Plot, 3> plots{{{"Error, mm", &Reading::error, 1e3, -3, 3},
                                     {"Iterations", &Reading::iterations, 1, 0, 3},
                                     {"Time, µs", &Reading::seconds, 1e6, 0, 3}}};

constexpr std::array decade_names{"0.001", "0.01", "0.1", "1", "10", "100", "1000"};

void draw_plot(const Plot& plot, const Rect& area, std::span<const Readings> history, bool paused) {
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    write(area, 0, 0.6, ImGui::GetColorU32(ImGuiCol_Text), plot.title);
    const Rect field{area.corner + glm::dvec2(38, 22), area.size - glm::dvec2(38, 24)};
    const double decades = plot.highest_decade - plot.lowest_decade;
    const auto height_of = [&](double decade) {
        return field.corner.y + field.size.y * std::clamp((plot.highest_decade - decade) / decades, 0.0, 1.0);
    };
    for (int decade = plot.lowest_decade; decade <= plot.highest_decade; decade += static_cast<int>(decades) / 3) {
        const double y = height_of(decade);
        pen.AddLine(point({field.corner.x, y}), point({field.corner.x + field.size.x, y}),
                    ImGui::GetColorU32(ImGuiCol_Separator));
        write({{area.corner.x, y}, {30, 0}}, -small_text / 2, 1, dim, decade_names[decade + decade_names.size() / 2]);
    }
    // A few single iterations are spread out; a full history scrolls.
    const double step = field.size.x / static_cast<double>(std::max<std::size_t>(history.size(), 12) - 1);
    constexpr float line_width = 2; // ImGui draws a whole-number width with half the vertices.
    std::array<ImVec2, history_length> line;
    for (std::size_t solver = 0; solver < compared_solvers.size() && !history.empty(); ++solver) {
        for (std::size_t i = 0; i < history.size(); ++i) {
            line[i] = point({field.corner.x + step * static_cast<double>(i),
                             height_of(std::log10(history[i][solver].*plot.value * plot.per_unit))});
        }
        pen.AddPolyline(line.data(), static_cast<int>(history.size()), ink(compared_solvers[solver].colour), 0,
                        line_width);
        // Markers take turns, so that lines which lie on one another all show.
        const std::size_t apart = 1 + history.size() / 12;
        for (std::size_t back = solver * apart % history.size(); back < history.size();
             back += apart * compared_solvers.size()) {
            draw_marker(solver, line[history.size() - 1 - back]);
        }
    }
    if (history.size() <= 1) {
        write(field, field.size.y / 2 - small_text / 2, 0.5, dim, paused ? "Iterate once" : "Move a cube");
    }
}

} // namespace

void lay_out_plots(std::span<const Readings> history, bool paused) {
    for (std::size_t i = 0; i < compared_solvers.size(); ++i) {
        const Reading last = history.empty() ? Reading{} : history.back()[i];
        const Rect area = column(i, compared_solvers.size());
        draw_marker(i, point(area.corner + glm::dvec2(5, small_text / 2 + 1)));
        write({area.corner + glm::dvec2(15, 0), area.size - glm::dvec2(15, 0)}, 0, 0, ink(compared_solvers[i].colour),
              ui::ShortText("{} {:.2f} mm", compared_solvers[i].name, last.error * 1e3));
    }
    ImGui::Dummy({0, small_text});
    for (std::size_t i = 0; i < plots.size(); ++i) {
        draw_plot(plots[i], column(i, plots.size()), history, paused);
    }
}

void draw_solver_labels() {
    for (std::size_t i = 0; i < compared_solvers.size(); ++i) {
        draw_sign(label_area(i), compared_solvers[i].name, ink(compared_solvers[i].colour));
    }
}

} // namespace marionette::sandbox::compare
