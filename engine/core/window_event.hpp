#pragma once

#include <glm/vec2.hpp>

#include <cstdint>

namespace marionette {

/// The keys and mouse buttons that mean something. Letters are named for their place on a US keyboard.
enum class Key : std::uint8_t {
    // clang-format off
    a, b, c, d, e, f, h, n, p, q, r, s, v, w, x,
    space, tab, shift, control, escape,
    arrow_left, arrow_right, arrow_up, arrow_down, page_up, page_down,
    mouse_left, mouse_right, mouse_middle,
    count
    // clang-format on
};

struct WindowEvent {
    enum class Type : std::uint8_t { press, release, move, scroll };

    Type type = Type::move;
    Key key = Key::count;
    glm::dvec2 cursor{0}; ///< In the window's pixels.
    glm::dvec2 change{0}; ///< Pixels moved; for a scroll, notches away from the user in y.
};

} // namespace marionette
