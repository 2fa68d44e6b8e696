#pragma once

// How a take spells things, each in the order of its enumeration.

#include "engine/input/window_event.hpp"

#include <array>
#include <string_view>

namespace marionette::formats {

inline constexpr std::array<std::string_view, 4> attention_names{"focused", "visible", "hidden", "stopped"};

inline constexpr std::array<std::string_view, static_cast<std::size_t>(Key::count)> key_names{
    "a",         "b",      "c",    "d",       "e",         "f",          "g",           "h",           "i",
    "j",         "k",      "l",    "m",       "n",         "o",          "p",           "q",           "r",
    "s",         "t",      "u",    "v",       "w",         "x",          "y",           "z",           "0",
    "1",         "2",      "3",    "4",       "5",         "6",          "7",           "8",           "9",
    "f1",        "f2",     "f3",   "f4",      "f5",        "f6",         "f7",          "f8",          "f9",
    "f10",       "f11",    "f12",  "space",   "tab",       "shift",      "control",     "escape",      "enter",
    "backspace", "delete", "home", "end",     "comma",     "period",     "minus",       "equals",      "left",
    "right",     "up",     "down", "page_up", "page_down", "mouse_left", "mouse_right", "mouse_middle"};
static_assert(key_names.back() == "mouse_middle", "every key needs a name");

} // namespace marionette::formats
