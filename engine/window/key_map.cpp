#include "engine/window/key_map.hpp"

#include <GLFW/glfw3.h>

#include <initializer_list>
#include <utility>

namespace marionette {
namespace {

std::optional<Key> look_up(int code, std::initializer_list<std::pair<int, Key>> table) {
    for (const auto& [candidate, key] : table) {
        if (candidate == code) {
            return key;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Key> key_from_glfw(int key) {
    // clang-format off
    return look_up(key, {
        {GLFW_KEY_A, Key::a}, {GLFW_KEY_B, Key::b}, {GLFW_KEY_D, Key::d}, {GLFW_KEY_E, Key::e},
        {GLFW_KEY_F, Key::f}, {GLFW_KEY_H, Key::h}, {GLFW_KEY_P, Key::p}, {GLFW_KEY_Q, Key::q},
        {GLFW_KEY_S, Key::s}, {GLFW_KEY_V, Key::v}, {GLFW_KEY_W, Key::w}, {GLFW_KEY_X, Key::x},
        {GLFW_KEY_C, Key::c}, {GLFW_KEY_N, Key::n}, {GLFW_KEY_R, Key::r},
        {GLFW_KEY_SPACE, Key::space}, {GLFW_KEY_TAB, Key::tab}, {GLFW_KEY_ESCAPE, Key::escape},
        {GLFW_KEY_LEFT_SHIFT, Key::shift}, {GLFW_KEY_RIGHT_SHIFT, Key::shift},
        {GLFW_KEY_LEFT_CONTROL, Key::control}, {GLFW_KEY_RIGHT_CONTROL, Key::control},
        {GLFW_KEY_LEFT, Key::arrow_left}, {GLFW_KEY_RIGHT, Key::arrow_right},
        {GLFW_KEY_UP, Key::arrow_up}, {GLFW_KEY_DOWN, Key::arrow_down},
        {GLFW_KEY_PAGE_UP, Key::page_up}, {GLFW_KEY_PAGE_DOWN, Key::page_down}});
    // clang-format on
}

std::optional<Key> button_from_glfw(int button) {
    return look_up(button, {{GLFW_MOUSE_BUTTON_LEFT, Key::mouse_left},
                            {GLFW_MOUSE_BUTTON_RIGHT, Key::mouse_right},
                            {GLFW_MOUSE_BUTTON_MIDDLE, Key::mouse_middle}});
}

} // namespace marionette
