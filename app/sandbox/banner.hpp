// The banner: the prompt that hangs in front of the user.
#pragma once

#include "app/scenery/shapes.hpp"

#include <array>
#include <string_view>

struct ImDrawList;

namespace marionette::sandbox {

/// Two lines hold a prompt of about 130 characters. The rest are for errors and paths.
inline constexpr std::size_t most_banner_lines = 4;

struct BannerLines {
    std::array<std::string_view, most_banner_lines> lines;
    std::size_t count = 0;
    bool is_whole = true; ///< False if text was left over.
};

/// Breaks text into as few lines as fit the banner, of about equal length. Needs the panel's fonts.
[[nodiscard]] BannerLines wrap_banner(std::string_view text);

/// Draws it on the canvas, always in the same size. Text that is too long loses its middle. Gives the part
/// of the canvas that it took.
Rect draw_banner(ImDrawList& pen, std::string_view text);

/// The sheet in the room that shows that `part`, for an upright `neck`. It looks the same size wherever it hangs: near,
/// or for someone who holds a tool, beyond that tool's reach and above an opponent's head.
[[nodiscard]] DrawItem banner_in_room(const scenery::Shapes& shapes, const Rect& part, const Rigid& neck,
                                      bool holds_tool);

} // namespace marionette::sandbox
