#include "app/sandbox/banner.hpp"

#include "app/sandbox/canvas.hpp"
#include "engine/ui/theme.hpp"
#include "ik/body/heading.hpp"
#include "ik/body/torso.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>

namespace marionette::sandbox {
namespace {

constexpr ui::TextSize text_size = ui::TextSize::normal;
constexpr float line_points = ui::font_points[static_cast<std::size_t>(text_size)];
constexpr glm::vec2 padding{10, 4};
static_assert(most_banner_lines * line_points + 2 * padding.y <= banner_area.size.y);

constexpr double radians_per_point = 0.0021; // A line is 2.3 degrees high.
constexpr double near_m = 1;
constexpr double far_m = 3; // Past an arm and a sword, and past those of an opponent.

// Elevations of its top edge. The highest is still within the view of someone who looks straight ahead.
constexpr double usual_top = glm::radians(17.0);
constexpr double top_with_tool = glm::radians(24.0);
constexpr double highest_top = glm::radians(35.0);

constexpr double opponent_height_m = 1.77; // With a little to spare.
constexpr double nearest_opponent_m = 1;

/// Of as much as fits in `most` points. `rest` is set to where that ends.
float width_of(std::string_view text, float most = FLT_MAX, const char** rest = nullptr) {
    return ui::font_of(text_size).CalcTextSizeA(line_points, most, 0, text.data(), text.data() + text.size(), rest).x;
}

BannerLines wrap(std::string_view text, float width) {
    BannerLines wrapped;
    while (!text.empty() && wrapped.count < most_banner_lines) {
        std::string_view line = text.substr(0, text.find('\n'));
        const char* rest = nullptr;
        width_of(line, width, &rest);
        if (const auto fits = static_cast<std::size_t>(rest - line.data()); fits < line.size()) {
            line = line.substr(0, std::min(fits, line.rfind(' ', fits))); // A path may have no space to break at.
        }
        wrapped.lines[wrapped.count++] = line;
        text.remove_prefix(std::min(text.find_first_not_of(" \n", line.size()), text.size()));
    }
    wrapped.is_whole = text.empty();
    return wrapped;
}

/// Keeps both ends, as an error starts with a path and ends with the reason.
std::string shortened(std::string_view text) {
    const auto character_start = [&](std::size_t at) {
        while (at > 0 && at < text.size() && (text[at] & 0xC0) == 0x80) { // A later byte of a character in UTF-8.
            --at;
        }
        return at;
    };
    constexpr std::size_t most_bytes = 400; // More than ever fit.
    for (std::size_t kept = std::min(text.size(), most_bytes);; --kept) {
        std::string shorter(text.substr(0, character_start(kept / 4)));
        shorter.append("...").append(text.substr(character_start(text.size() - kept * 3 / 4)));
        if (kept == 0 || wrap(shorter, banner_area.size.x - 2 * padding.x).is_whole) {
            return shorter;
        }
    }
}

double top_above_opponent(double eye_height) {
    constexpr double two_lines = (2 * line_points + 2 * padding.y) * radians_per_point;
    return std::clamp(std::atan2(opponent_height_m - eye_height, nearest_opponent_m) + two_lines, top_with_tool,
                      highest_top);
}

} // namespace

BannerLines wrap_banner(std::string_view text) {
    constexpr float widest = banner_area.size.x - 2 * padding.x;
    BannerLines best = wrap(text, widest);
    if (best.count == 2) {
        // So that the second line is not a lone word.
        constexpr int step = 8;
        for (auto width = static_cast<int>(width_of(text) / 2); width < static_cast<int>(widest); width += step) {
            const BannerLines even = wrap(text, static_cast<float>(width));
            if (even.count == 2 && text[even.lines[0].size()] == ' ') {
                return even;
            }
        }
    }
    return best;
}

Rect draw_banner(ImDrawList& pen, std::string_view text) {
    BannerLines wrapped = wrap_banner(text);
    std::string shorter;
    if (!wrapped.is_whole) {
        shorter = shortened(text);
        wrapped = wrap_banner(shorter);
    }
    const std::span lines = std::span(wrapped.lines).first(wrapped.count);
    float half_width = 0;
    for (const std::string_view line : lines) {
        half_width = std::max(half_width, std::ceil(width_of(line) / 2) + padding.x);
    }
    const glm::vec2 top = banner_area.corner + glm::dvec2(banner_area.size.x / 2, 0);
    const float height = static_cast<float>(lines.size()) * line_points + 2 * padding.y;
    constexpr float rounding = 6;
    pen.AddRectFilled({top.x - half_width, top.y}, {top.x + half_width, top.y + height},
                      ImGui::GetColorU32(ImGuiCol_WindowBg), rounding);
    float y = top.y + padding.y;
    for (const std::string_view line : lines) {
        pen.AddText(&ui::font_of(text_size), line_points, {top.x - width_of(line) / 2, y},
                    ImGui::GetColorU32(ImGuiCol_Text), line.data(), line.data() + line.size());
        y += line_points;
    }
    return {{top.x - half_width, top.y}, {2 * half_width, height}};
}

DrawItem banner_in_room(const scenery::Shapes& shapes, const Rect& part, const Rigid& neck, bool holds_tool) {
    const Rigid eyes = neck * Rigid{-ik::neck_in_head};
    const double distance = holds_tool ? far_m : near_m;
    const double top = holds_tool ? top_above_opponent(eyes.position.y) : usual_top;
    const glm::dvec2 size = part.size * (radians_per_point * distance);
    return canvas_sheet(shapes, eyes * Rigid{.orientation = ik::pitched(top)} * Rigid{{0, -size.y / 2, -distance}},
                        size.x, part);
}

} // namespace marionette::sandbox
