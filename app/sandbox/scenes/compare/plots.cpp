#include "app/sandbox/scenes/compare/plots.hpp"

#include "app/sandbox/controls.hpp"
#include "engine/ui/plot.hpp"
#include "engine/ui/short_text.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::sandbox::compare {
namespace {

using ui::column, ui::point, ui::small_text, ui::write;

constexpr std::size_t solver_count = compared_solvers.size();

/// Each solver has a shape as well as a colour.
struct Style {
    ImU32 ink = 0;
    std::string legend;         ///< What comes before its error.
    std::vector<ImVec2> marker; ///< Its corners, about its centre.
};

Style make_style(std::size_t solver) {
    struct Shape {
        int corners;
        float radius;
        float turn; ///< Of the first corner, in radians.
    };
    constexpr auto quarter = static_cast<float>(half_turn / 2);
    constexpr std::array<Shape, solver_count> shapes{
        {{12, 4, 0}, {3, 6, 0}, {4, 5.5F, quarter / 2}, {3, 6, quarter}, {3, 6, -quarter}, {4, 5.5F, 0}}};
    const auto [corners, radius, turn] = shapes[solver];
    const glm::vec3 encoded =
        glm::pow(glm::mix(compared_solvers[solver].colour, glm::vec3(1), 0.08F), glm::vec3(1 / 2.2F));
    Style style{ImGui::ColorConvertFloat4ToU32({encoded.r, encoded.g, encoded.b, 1}),
                std::string(compared_solvers[solver].name) + " "};
    for (int corner = 0; corner < corners; ++corner) {
        const float angle = turn + 4 * quarter * static_cast<float>(corner) / static_cast<float>(corners);
        style.marker.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
    }
    return style;
}

const Style& style_of(std::size_t solver) {
    static const std::array<Style, solver_count> styles{make_style(0), make_style(1), make_style(2),
                                                        make_style(3), make_style(4), make_style(5)};
    return styles[solver];
}

void draw_marker(ImDrawList& pen, const Style& style, const ImVec2& centre) {
    for (const ImVec2& corner : style.marker) {
        pen.PathLineTo({centre.x + corner.x, centre.y + corner.y});
    }
    pen.PathFillConvex(style.ink);
}

/// On a logarithmic scale, as the solvers differ by factors.
struct Plot {
    const char* title;
    double Reading::*value;
    double per_unit;
    int lowest_decade;
    int highest_decade;
};

constexpr std::array<Plot, Charts::most_plots> plots{{{"Error, mm", &Reading::error, 1e3, -3, 3},
                                                      {"Iterations", &Reading::iterations, 1, 0, 3},
                                                      {"Time, µs", &Reading::seconds, 1e6, 0, 3}}};

constexpr std::array decade_names{"0.001", "0.01", "0.1", "1", "10", "100", "1000"};

/// The part of the window that is below the buttons.
Rect below_buttons(const Rect& window) {
    const glm::dvec2 buttons(0, ImGui::GetFrameHeightWithSpacing());
    return {window.corner + buttons, window.size - buttons};
}

/// Below the legend.
Rect plot_area(const Rect& window, std::size_t plot) {
    const glm::dvec2 legend(0, small_text + 2);
    return column({window.corner + legend, window.size - legend}, plot, plots.size());
}

Rect field_of(const Rect& area) {
    return {area.corner + glm::dvec2(38, 22), area.size - glm::dvec2(38, 24)};
}

double height_of(const Plot& plot, const Rect& field, double decade) {
    const double decades = plot.highest_decade - plot.lowest_decade;
    return field.corner.y + field.size.y * std::clamp((plot.highest_decade - decade) / decades, 0.0, 1.0);
}

void draw_scale(ImDrawList& pen, const Plot& plot, const Rect& area) {
    write(pen, area, 0, 0.6, ImGui::GetColorU32(ImGuiCol_Text), plot.title);
    const Rect field = field_of(area);
    const int step = (plot.highest_decade - plot.lowest_decade) / 3;
    for (int decade = plot.lowest_decade; decade <= plot.highest_decade; decade += step) {
        const double y = height_of(plot, field, decade);
        pen.AddLine(point({field.corner.x, y}), point({field.corner.x + field.size.x, y}),
                    ImGui::GetColorU32(ImGuiCol_Separator));
        write(pen, {{area.corner.x, y}, {30, 0}}, -small_text / 2, 1, ImGui::GetColorU32(ImGuiCol_TextDisabled),
              decade_names[decade + decade_names.size() / 2]);
    }
}

constexpr glm::dvec2 marker_centre{5, small_text / 2 + 1};
constexpr glm::dvec2 marker_room{15, 0};

/// The top left corner of a stand's entry. Each gets the room that its name needs, and an equal share of the rest.
glm::dvec2 legend_corner(const Rect& window, std::span<const Stand> stands, std::size_t index) {
    double names = 0;
    double names_before = 0;
    for (std::size_t i = 0; i < stands.size(); ++i) {
        names_before = i == index ? names : names_before;
        names += ui::width_of(style_of(stands[i].solver()).legend);
    }
    const double share = static_cast<double>(index) / static_cast<double>(stands.size());
    return window.corner + glm::dvec2(names_before + (window.size.x - names) * share, 0);
}

void draw_errors(ImDrawList& pen, const Rect& window, std::span<const Stand> stands, const Readings& readings) {
    for (std::size_t i = 0; i < stands.size(); ++i) {
        const Style& style = style_of(stands[i].solver());
        const double millimetres = readings[i].error * 1e3;
        write(pen, point(legend_corner(window, stands, i) + marker_room), style.ink,
              ui::ShortText::number(style.legend, millimetres, millimetres < 10 ? 2 : 0, " mm"));
    }
}

} // namespace

History::History() {
    decades_.reserve(history_length);
}

void History::add(const Readings& readings) {
    if (decades_.size() == history_length) {
        decades_.erase(decades_.begin());
    }
    Decades& decades = decades_.emplace_back();
    for (std::size_t plot = 0; plot < plots.size(); ++plot) {
        for (std::size_t stand = 0; stand < most_stands; ++stand) {
            decades[plot][stand] =
                std::log10(static_cast<float>(readings[stand].*plots[plot].value * plots[plot].per_unit));
        }
    }
    last_ = readings;
    ++changes_;
}

void History::clear() {
    decades_.clear();
    last_ = {};
    ++changes_;
}

void History::draw(Charts& charts, std::span<const Stand> stands, bool paused) const {
    const Rect window = below_buttons(charts.area);
    for (std::size_t plot = 0; plot < plots.size() && charts.area.size.x > 0; ++plot) {
        if (ImDrawList* pen = charts.plot(plot, ui::Fingerprint(changes_))) {
            draw_plot(*pen, plot, plot_area(window, plot), stands, paused);
            if (plot == 0) {
                draw_errors(*pen, window, stands, last_);
            }
        }
    }
}

void History::draw_plot(ImDrawList& pen, std::size_t plot, const Rect& area, std::span<const Stand> stands,
                        bool paused) const {
    const Rect field = field_of(area);
    const std::size_t count = decades_.size();
    // A few single iterations are spread out; a full history scrolls.
    const double step = field.size.x / static_cast<double>(std::max<std::size_t>(count, 12) - 1);
    constexpr float line_width = 2; // ImGui draws a whole-number width with half the vertices.
    std::array<ImVec2, history_length> line;
    for (std::size_t stand = 0; stand < stands.size() && count > 0; ++stand) {
        const Style& style = style_of(stands[stand].solver());
        for (std::size_t i = 0; i < count; ++i) {
            line[i] = point({field.corner.x + step * static_cast<double>(i),
                             height_of(plots[plot], field, decades_[i][plot][stand])});
        }
        pen.AddPolyline(line.data(), static_cast<int>(count), style.ink, 0, line_width);
        // Markers take turns, so that lines which lie on one another all show.
        const std::size_t apart = 1 + count / 12;
        for (std::size_t back = stand * apart % count; back < count; back += apart * stands.size()) {
            draw_marker(pen, style, line[count - 1 - back]);
        }
    }
    if (count <= 1) {
        write(pen, field, field.size.y / 2 - small_text / 2, 0.5, ImGui::GetColorU32(ImGuiCol_TextDisabled),
              paused ? "Iterate once" : "Move a cube");
    }
}

std::optional<std::size_t> lay_out_solver_buttons(const Choice& choice) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    float spare = ImGui::GetContentRegionAvail().x + spacing;
    for (const ComparedSolver& solver : compared_solvers) {
        spare -= ImGui::CalcTextSize(solver.name).x + spacing;
    }
    std::optional<std::size_t> pressed;
    for (std::size_t solver = 0; solver < solver_count; ++solver) {
        if (solver > 0) {
            ImGui::SameLine();
        }
        const char* name = compared_solvers[solver].name;
        if (ui::choice_button(name, std::ranges::count(choice, solver) > 0,
                              ImGui::CalcTextSize(name).x + spare / solver_count)) {
            pressed = solver;
        }
    }
    return pressed;
}

void lay_out_plots(std::span<const Stand> stands) {
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    const Rect window = ui::free_area();
    for (std::size_t i = 0; i < stands.size(); ++i) {
        draw_marker(pen, style_of(stands[i].solver()), point(legend_corner(window, stands, i) + marker_centre));
    }
    for (std::size_t plot = 0; plot < plots.size(); ++plot) {
        draw_scale(pen, plots[plot], plot_area(window, plot));
    }
}

void lay_out_sentences(std::span<const Stand> stands) {
    constexpr double name_width = 112;
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    const Rect window = ui::free_area();
    for (std::size_t i = 0; i < stands.size(); ++i) {
        const std::size_t solver = stands[i].solver();
        const glm::dvec2 corner =
            window.corner + glm::dvec2(0, 7 + window.size.y * static_cast<double>(i) / most_stands);
        write(pen, point(corner), style_of(solver).ink, compared_solvers[solver].name);
        write(pen, point(corner + glm::dvec2(name_width, 0)), ImGui::GetColorU32(ImGuiCol_Text),
              stands[i].shown().sentence);
    }
}

void draw_solver_labels(std::span<const Stand> stands) {
    for (std::size_t i = 0; i < stands.size(); ++i) {
        draw_sign(label_area(i), compared_solvers[stands[i].solver()].name, style_of(stands[i].solver()).ink);
    }
}

} // namespace marionette::sandbox::compare
