#include "engine/window/key_map.hpp"

#include <GLFW/glfw3.h>

#include <initializer_list>
#include <utility>

namespace marionette::window {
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
    struct Run {
        int first;
        int last;
        Key start;
    };
    for (const Run& run : {Run{GLFW_KEY_A, GLFW_KEY_Z, Key::a}, Run{GLFW_KEY_0, GLFW_KEY_9, Key::digit_0},
                           Run{GLFW_KEY_F1, GLFW_KEY_F12, Key::f1}}) {
        if (key >= run.first && key <= run.last) {
            return static_cast<Key>(static_cast<int>(run.start) + key - run.first);
        }
    }
    // clang-format off
    return look_up(key, {
        {GLFW_KEY_ENTER, Key::enter}, {GLFW_KEY_BACKSPACE, Key::backspace}, {GLFW_KEY_DELETE, Key::erase},
        {GLFW_KEY_HOME, Key::home}, {GLFW_KEY_END, Key::end}, {GLFW_KEY_COMMA, Key::comma},
        {GLFW_KEY_PERIOD, Key::period}, {GLFW_KEY_MINUS, Key::minus}, {GLFW_KEY_EQUAL, Key::equals},
        {GLFW_KEY_KP_ENTER, Key::enter},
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

} // namespace marionette::window
