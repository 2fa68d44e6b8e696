#include "app/sandbox/panel/charts.hpp"

#include "app/sandbox/canvas.hpp"
#include "app/sandbox/panel/signs.hpp"
#include "engine/ui/short_text.hpp"
#include "engine/ui/theme.hpp"
#include "engine/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::sandbox {
namespace {

constexpr float small_text = ui::font_points[static_cast<int>(ui::TextSize::small)];

ImVec2 point(const glm::dvec2& at) {
    return {static_cast<float>(at.x), static_cast<float>(at.y)};
}

ImU32 ink(const glm::vec3& linear) {
    const glm::vec3 encoded = glm::pow(glm::mix(linear, glm::vec3(1), 0.08F), glm::vec3(1 / 2.2F));
    return ImGui::GetColorU32({encoded.r, encoded.g, encoded.b, 1});
}

/// What is left of the window, split into columns.
Rect column(std::size_t index, std::size_t count) {
    constexpr double gap = 12;
    const double width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<double>(count);
    return {{ImGui::GetCursorScreenPos().x + width * static_cast<double>(index), ImGui::GetCursorScreenPos().y},
            {width - gap, ImGui::GetContentRegionAvail().y}};
}

/// `across` places it from the left edge (0) to the right (1). Text too long for the area loses its start.
void write(const Rect& area, double down, double across, ImU32 colour, std::string_view text) {
    const auto width = [&] {
        return ui::font_of(ui::TextSize::small)
            .CalcTextSizeA(small_text, FLT_MAX, 0, text.data(), text.data() + text.size())
            .x;
    };
    while (width() > area.size.x + 8 && !text.empty()) {
        text.remove_prefix(1);
    }
    ImGui::GetWindowDrawList()->AddText(&ui::font_of(ui::TextSize::small), small_text,
                                        point(area.corner + glm::dvec2((area.size.x - width()) * across, down)), colour,
                                        text.data(), text.data() + text.size());
}

/// Each solver has a shape as well as a colour.
void draw_marker(std::size_t solver, const ImVec2& centre) {
    struct Shape {
        int corners;
        float radius;
        float turn; ///< Of the first corner, in radians.
    };
    constexpr auto quarter = static_cast<float>(half_turn / 2);
    constexpr std::array<Shape, contestants.size()> shapes{
        {{12, 4, 0}, {4, 5.5F, quarter / 2}, {3, 6, -quarter}, {4, 5.5F, 0}}};
    const auto [corners, radius, turn] = shapes[solver];
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    for (int corner = 0; corner < corners; ++corner) {
        const float angle = turn + 4 * quarter * static_cast<float>(corner) / static_cast<float>(corners);
        pen.PathLineTo({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
    }
    pen.PathFillConvex(ink(contestants[solver].colour));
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

void draw_plot(const Plot& plot, const Rect& area, const CompareScene& scene) {
    const std::span<const Readings> history = scene.history();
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
    constexpr float line_width = 2; // A whole number takes half the vertices.
    std::array<ImVec2, CompareScene::history_length> line;
    for (std::size_t solver = 0; solver < contestants.size() && !history.empty(); ++solver) {
        for (std::size_t i = 0; i < history.size(); ++i) {
            line[i] = point({field.corner.x + step * static_cast<double>(i),
                             height_of(std::log10(history[i][solver].*plot.value * plot.per_unit))});
        }
        pen.AddPolyline(line.data(), static_cast<int>(history.size()), ink(contestants[solver].colour), 0, line_width);
        // Markers take turns, so that lines which lie on one another all show.
        const std::size_t apart = 1 + history.size() / 12;
        for (std::size_t back = solver * apart % history.size(); back < history.size();
             back += apart * contestants.size()) {
            draw_marker(solver, line[history.size() - 1 - back]);
        }
    }
    if (history.size() <= 1) {
        write(field, field.size.y / 2 - small_text / 2, 0.5, dim, scene.paused() ? "Iterate once" : "Move a cube");
    }
}

std::string_view short_name(std::string_view name) {
    constexpr std::string_view needless = "_joint";
    return name.ends_with(needless) ? name.substr(0, name.size() - needless.size()) : name;
}

void draw_gauge(const Joint& joint, double value, bool near_limit, const Rect& area) {
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    const ImU32 colour = near_limit ? ui::accent_colour : ImGui::GetColorU32(ImGuiCol_Text);
    const bool endless = !std::isfinite(joint.limits[0].width());
    const Range range = endless ? Range{-half_turn, half_turn} : joint.limits[0];
    const double share =
        ((endless ? std::remainder(value, full_turn) : value) - range.min) / std::max(range.width(), 1e-9);
    const Rect track{area.corner + glm::dvec2(area.size.x / 2 - 4, 22), {8, area.size.y - 58}};
    const glm::dvec2 mark = track.corner + glm::dvec2(4, track.size.y * (1 - share));
    write(area, 0, 0.5, ImGui::GetColorU32(ImGuiCol_TextDisabled), short_name(joint.name));
    pen.AddRectFilled(point(track.corner), point(track.corner + track.size), ImGui::GetColorU32(ImGuiCol_FrameBg), 3);
    pen.AddRectFilled(point(glm::round(mark - glm::dvec2(12, 2))), point(glm::round(mark + glm::dvec2(12, 2))), colour,
                      2);
    write(area, area.size.y - 31, 0.5, colour,
          joint.kind == JointKind::slider ? ui::ShortText("{} mm", std::lround(value * 1e3))
                                          : ui::ShortText("{}°", std::lround(glm::degrees(value))));
    write(area, area.size.y - 16, 0.5, colour, near_limit ? "limit" : "");
}

} // namespace

void lay_out_plots(const CompareScene& scene) {
    for (std::size_t i = 0; i < contestants.size(); ++i) {
        const Reading last = scene.history().empty() ? Reading{} : scene.history().back()[i];
        const Rect area = column(i, contestants.size());
        draw_marker(i, point(area.corner + glm::dvec2(5, small_text / 2 + 1)));
        write({area.corner + glm::dvec2(15, 0), area.size - glm::dvec2(15, 0)}, 0, 0, ink(contestants[i].colour),
              ui::ShortText("{} {:.2f} mm", contestants[i].name, last.error * 1e3));
    }
    ImGui::Dummy({0, small_text});
    for (std::size_t i = 0; i < plots.size(); ++i) {
        draw_plot(plots[i], column(i, plots.size()), scene);
    }
}

void draw_solver_labels() {
    for (std::size_t i = 0; i < contestants.size(); ++i) {
        draw_room_label(label_area(i), contestants[i].name, ink(contestants[i].colour));
    }
}

void lay_out_gauges(const RobotScene& scene, std::size_t arm) {
    const std::vector<int>& joints = scene.robot().arms[arm].joints;
    const std::span<const int> near = scene.near_limit();
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const Joint& joint = scene.robot().skeleton[joints[i]];
        draw_gauge(joint, values_of(joint, scene.pose(arm)[joints[i]])[0],
                   std::find(near.begin(), near.end(), joints[i]) != near.end(), column(i, joints.size()));
    }
}

} // namespace marionette::sandbox
