#include "app/editor/view/pen.hpp"

namespace marionette::editor {

ImU32 faded(ImU32 colour, double opacity) {
    const auto alpha = static_cast<ImU32>((colour >> IM_COL32_A_SHIFT) * opacity);
    return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

double distance_to_line(const Point& point, const Point& from, const Point& to) {
    const Point along = to - from;
    const double fraction =
        std::clamp(glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-9), 0.0, 1.0);
    return glm::distance(point, from + fraction * along);
}

void Pen::line(const Point& from, const Point& to, ImU32 colour, double width) const {
    stroke(std::array{from, to}, colour, width);
}

void Pen::stroke(std::span<const Point> points, ImU32 colour, double width, bool closed) const {
    for (const Point& point : points) {
        list_.PathLineTo(im(point));
    }
    list_.PathStroke(colour, closed ? ImDrawFlags_Closed : 0, static_cast<float>(width));
}

void Pen::fill(std::span<const Point> points, ImU32 colour) const {
    double area = 0;
    for (std::size_t index = 2; index < points.size(); ++index) {
        const Point a = points[index - 1] - points[0];
        const Point b = points[index] - points[0];
        area += a.x * b.y - a.y * b.x;
    }
    // ImGui anti-aliases only clockwise polygons.
    for (std::size_t index = 0; index < points.size(); ++index) {
        list_.PathLineTo(im(points[area >= 0 || index == 0 ? index : points.size() - index]));
    }
    list_.PathFillConvex(colour);
}

void Pen::box(const Rect& area, ImU32 colour, double rounding) const {
    list_.AddRectFilled(im(area.corner), im(area.corner + area.size), colour, static_cast<float>(rounding));
}

void Pen::disc(const Point& centre, double radius, ImU32 colour) const {
    list_.AddCircleFilled(im(centre), static_cast<float>(radius), colour);
}

void Pen::circle(const Point& centre, double radius, ImU32 colour, double width) const {
    list_.AddCircle(im(centre), static_cast<float>(radius), colour, 0, static_cast<float>(width));
}

void Pen::square(const Point& centre, double radius, ImU32 colour) const {
    box({centre - radius, Point(2 * radius)}, colour, radius / 3);
}

void Pen::diamond(const Point& centre, double radius, ImU32 colour) const {
    const Point across{radius, 0};
    const Point down{0, radius};
    fill(std::array{centre - down, centre + across, centre + down, centre - across}, colour);
}

void Pen::text(const Point& place, std::string_view words, ImU32 colour, const Point& anchor) const {
    const char* const end = words.data() + words.size();
    list_.AddText(im(glm::round(place - anchor * point_of(ImGui::CalcTextSize(words.data(), end)))), colour,
                  words.data(), end);
}

} // namespace marionette::editor
