#pragma once

#include "engine/gpu/instance.hpp"
#include "engine/window/window_link.hpp"

#include <array>
#include <functional>

struct GLFWcursor;
struct GLFWwindow;

namespace marionette::window {

/// The connection to the desktop. Throws a Failure that says what to do if there is none. Main thread only.
class Display {
public:
    /// `advice` tells the user how to run the command without a window.
    explicit Display(std::string_view advice = "add --headless");
    ~Display();
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;

    /// The instance extensions that presenting needs.
    [[nodiscard]] std::span<const char* const> vulkan_extensions() const;

    [[nodiscard]] const std::string& advice() const { return advice_; }

private:
    std::string advice_;
};

/// A desktop window that reports its events to a WindowLink and shows the pictures offered there. Main thread only.
class Window {
public:
    Window(const Display& display, const char* title, Extent size, WindowLink& link);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Runs the event loop until `finished` returns true.
    void run(const gpu::GpuInstance& vulkan, const std::function<bool()>& finished);

private:
    static Window& of(GLFWwindow* window);
    void report_state();
    void apply_settings();
    void on_key(std::optional<Key> key, int action);
    void on_move(glm::dvec2 position);

    GLFWwindow* window_;
    WindowLink& link_;
    std::string first_title_;
    glm::dvec2 cursor_{0};        ///< In pixels. It does not move while the mouse is captured.
    glm::dvec2 last_position_{0}; ///< As GLFW gives it.
    bool captured_ = false;
    int close_requests_ = 0;
    int exposures_ = 0;
    WindowSettings settings_;
    std::array<GLFWcursor*, 5> cursors_{}; ///< By Cursor, each made when first needed. GLFW frees them as it ends.
};

} // namespace marionette::window
