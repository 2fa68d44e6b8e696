#pragma once

#include "engine/input/window_event.hpp"

#include <optional>

namespace marionette::window {

[[nodiscard]] std::optional<Key> key_from_glfw(int key);
[[nodiscard]] std::optional<Key> button_from_glfw(int button);

} // namespace marionette::window
