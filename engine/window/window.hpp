#pragma once

#include "engine/gpu/instance.hpp"
#include "engine/window/window_link.hpp"

#include <functional>

struct GLFWwindow;

namespace marionette {

/// The connection to the desktop. Throws a Failure that says what to do if there is none. Main thread only.
class Display {
public:
    Display();
    ~Display();
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;

    /// What a Vulkan instance needs in order to show pictures here.
    [[nodiscard]] std::span<const char* const> vulkan_extensions() const;
};

/// A desktop window that reports its events to a WindowLink and shows the pictures offered there. Main thread only.
class Window {
public:
    Window(const Display& display, const char* title, Extent size, WindowLink& link);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Serves the window until `finished` says so.
    void run(const GpuInstance& vulkan, const std::function<bool()>& finished);

private:
    static Window& of(GLFWwindow* window);
    void report_state();
    void on_key(std::optional<Key> key, int action);
    void on_move(glm::dvec2 position);

    GLFWwindow* window_;
    WindowLink& link_;
    glm::dvec2 cursor_{0};        ///< In pixels. It stays put while the right button holds the mouse.
    glm::dvec2 last_position_{0}; ///< As GLFW gives it.
    bool captured_ = false;
};

} // namespace marionette
