#pragma once

#include "engine/core/window_event.hpp"

#include <optional>

namespace marionette {

[[nodiscard]] std::optional<Key> key_from_glfw(int key);
[[nodiscard]] std::optional<Key> button_from_glfw(int button);

} // namespace marionette
