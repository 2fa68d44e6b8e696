#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <string>

namespace marionette::inline input {

/// Keys and mouse buttons. Letters are named for their place on a US keyboard.
enum class Key : std::uint8_t {
    // clang-format off
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_0, digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    space, tab, shift, control, escape, enter, backspace, erase, home, end, comma, period, minus, equals,
    arrow_left, arrow_right, arrow_up, arrow_down, page_up, page_down,
    mouse_left, mouse_right, mouse_middle,
    count
    // clang-format on
};

struct WindowEvent {
    enum class Type : std::uint8_t { press, release, move, scroll, drop, text };

    Type type = Type::move;
    Key key = Key::count;
    glm::dvec2 cursor{0}; ///< In the window's pixels.
    glm::dvec2 change{0}; ///< Pixels moved; for a scroll, notches away from the user in y.
    std::string file;     ///< The path of what was dropped on the window.
    char32_t letter = 0;  ///< What was typed.
};

} // namespace marionette::inline input
