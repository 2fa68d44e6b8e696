#pragma once

#include "app/editor/view/viewpoint.hpp"

#include <imgui.h>

namespace marionette::editor {

/// The editor's colours. Nothing is distinguished by colour alone.
namespace ink {
inline constexpr ImU32 backdrop = IM_COL32(33, 38, 48, 255);
inline constexpr ImU32 outline = IM_COL32(13, 16, 22, 255);
inline constexpr ImU32 text = IM_COL32(232, 236, 242, 255);
inline constexpr ImU32 faint = IM_COL32(150, 161, 178, 255);
inline constexpr ImU32 link = IM_COL32(92, 148, 226, 255);
inline constexpr ImU32 chosen = IM_COL32(176, 226, 255, 255);
inline constexpr ImU32 joint = IM_COL32(238, 242, 248, 255);
inline constexpr ImU32 effector = IM_COL32(255, 140, 40, 255);
inline constexpr ImU32 pin = IM_COL32(240, 72, 92, 255);
inline constexpr ImU32 axis = IM_COL32(226, 132, 255, 255);
inline constexpr ImU32 limit = IM_COL32(84, 214, 150, 255);
inline constexpr ImU32 path = IM_COL32(255, 214, 110, 255);
inline constexpr ImU32 earlier = IM_COL32(255, 206, 150, 130);
inline constexpr ImU32 later = IM_COL32(170, 190, 255, 80);
inline constexpr std::array<ImU32, 3> axes{IM_COL32(255, 104, 104, 255), IM_COL32(126, 220, 104, 255),
                                           IM_COL32(104, 164, 255, 255)};
} // namespace ink

[[nodiscard]] inline ImVec2 im(const Point& point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

[[nodiscard]] inline Point point_of(const ImVec2& point) {
    return {point.x, point.y};
}

[[nodiscard]] ImU32 faded(ImU32 colour, double opacity);
[[nodiscard]] double distance_to_line(const Point& point, const Point& from, const Point& to);

/// Draws on an ImGui list, in points.
class Pen {
public:
    explicit Pen(ImDrawList& list) : list_(list) {}

    void line(const Point& from, const Point& to, ImU32 colour, double width = 1) const;
    void stroke(std::span<const Point> points, ImU32 colour, double width = 1, bool closed = false) const;
    /// Drawn as a triangle fan, so the whole polygon must be visible from its first corner.
    void fill(std::span<const Point> points, ImU32 colour) const;
    void box(const Rect& area, ImU32 colour, double rounding = 0) const;
    void disc(const Point& centre, double radius, ImU32 colour) const;
    void circle(const Point& centre, double radius, ImU32 colour, double width) const;
    void square(const Point& centre, double radius, ImU32 colour) const;
    void diamond(const Point& centre, double radius, ImU32 colour) const;
    /// `anchor` is the point of the text's box that goes on `place`, from (0, 0) to (1, 1).
    void text(const Point& place, std::string_view words, ImU32 colour, const Point& anchor = {0, 0}) const;

private:
    ImDrawList& list_;
};

} // namespace marionette::editor
