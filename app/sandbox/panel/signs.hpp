#pragma once

#include "app/sandbox/canvas.hpp"

#include <imgui.h>

#include <string_view>

namespace marionette::sandbox {

/// Draws one of the labels at the foot of the canvas, for a scene to show in the room.
void draw_room_label(const Rect& area, const char* text, ImU32 colour);

/// Draws the line of text that the sandbox shows in front of the user.
void draw_banner(std::string_view text);

} // namespace marionette::sandbox
