#include "engine/window/window.hpp"

#include "engine/platform/platform.hpp"
#include "engine/window/presenter.hpp"

#include <marionette/result.hpp>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glm/common.hpp>

namespace marionette::window {
namespace {

constexpr std::chrono::milliseconds event_interval{4};

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

std::optional<Key> look_up(int code, std::initializer_list<std::pair<int, Key>> table) {
    for (const auto& [candidate, key] : table) {
        if (candidate == code) {
            return key;
        }
    }
    return std::nullopt;
}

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

/// Maps a key to the US key with the same letter, so that Ctrl+Z works on a French or German keyboard.
int by_layout(int key) {
    const char* name = key == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(key, 0);
    return name != nullptr && *name >= 'a' && *name <= 'z' ? GLFW_KEY_A + (*name - 'a') : key;
}

/// Scaled for a high-DPI screen, a window could be larger than the desktop.
Extent fit_to_desktop(Extent size) {
    constexpr float max_fraction = 0.92F; // Leaves room for the title bar.
    GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
    Extent room;
    float scale = 1;
    if (monitor != nullptr) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
    }
#ifdef GLFW_PLATFORM_WAYLAND
    scale = glfwGetPlatform() == GLFW_PLATFORM_WAYLAND ? 1 : scale; // There the desktop is measured in points.
#endif
    const auto fitted = [&](int wanted, int pixels) {
        const float points = static_cast<float>(pixels) / scale;
        return pixels > 0 && static_cast<float>(wanted) > points ? static_cast<int>(max_fraction * points) : wanted;
    };
    return {fitted(size.width, room.width), fitted(size.height, room.height)};
}

/// Windows puts each new window a little lower than the last, even if its foot is then under the taskbar.
void keep_on_desktop(GLFWwindow* window) {
    GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) {
        return;
    }
    glm::ivec2 corner{0};
    glm::ivec2 room{0};
    glm::ivec2 place{0};
    glm::ivec2 size{0};
    glm::ivec2 frame{0};
    glfwGetMonitorWorkarea(monitor, &corner.x, &corner.y, &room.x, &room.y);
    glfwGetWindowPos(window, &place.x, &place.y); // Wayland does not tell, and leaves it at 0.
    glfwGetWindowSize(window, &size.x, &size.y);
    glfwGetWindowFrameSize(window, &frame.x, &frame.y, nullptr, nullptr);
    const glm::ivec2 end = corner + room;
    const bool is_on_this_monitor = place == glm::clamp(place, corner + 1, end);
    if (is_on_this_monitor && glm::min(place, end - size) != place) {
        size = glm::min(size, room - frame);
        place = glm::min(place, end - size);
        glfwSetWindowSize(window, size.x, size.y);
        glfwSetWindowPos(window, place.x, place.y);
    }
}

GLFWwindow* open_window(const Display& display, const char* title, Extent size) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "marionette");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "marionette");
#endif
    GLFWwindow* window = glfwCreateWindow(size.width, size.height, title, nullptr, nullptr);
    if (window == nullptr) {
        throw Failure(fmt::format("cannot open a window ({}); {}", last_glfw_error(), display.advice()));
    }
    glfwSetWindowSizeLimits(window, 160, 90, GLFW_DONT_CARE, GLFW_DONT_CARE);
    keep_on_desktop(window);
    return window;
}

} // namespace

Display::Display(std::string_view advice) : advice_(advice) {
    const platform::MutedStandardError quiet; // Wayland's library complains even when X11 will do.
    if (glfwInit() != GLFW_TRUE) {
        throw Failure(
            fmt::format("no display was found ({}); {}, or {}", last_glfw_error(), platform::advice.display, advice));
    }
}

Display::~Display() {
    glfwTerminate();
}

std::span<const char* const> Display::vulkan_extensions() const {
    std::uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    if (names == nullptr) {
        throw Failure("the Vulkan driver cannot draw in a window here; " + advice_);
    }
    return {names, count};
}

Window::Window(const Display& display, const char* title, Extent size, WindowLink& link)
    : window_(open_window(display, title, fit_to_desktop(size))), link_(link), first_title_(title) {
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
        of(window).on_key(key_from_glfw(of(window).settings_.game_controls ? key : by_layout(key)), action);
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
        of(window).on_key(button_from_glfw(button), action);
    });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) { of(window).on_move({x, y}); });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        of(window).link_.add_event({WindowEvent::Type::scroll, Key::count, of(window).cursor_, {x, y}});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) { // One scene shows one file.
            of(window).link_.add_event({.type = WindowEvent::Type::drop, .cursor = of(window).cursor_, .file = *paths});
        }
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned letter) {
        of(window).link_.add_event({.type = WindowEvent::Type::text, .cursor = of(window).cursor_, .letter = letter});
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { ++of(window).close_requests_; });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { ++of(window).exposures_; });
    glm::dvec2 position{0};
    glfwGetCursorPos(window_, &position.x, &position.y);
    on_move(position);
    report_state();
}

Window::~Window() {
    glfwDestroyWindow(window_);
}

void Window::run(const gpu::GpuInstance& vulkan, const std::function<bool()>& finished) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    gpu::check(glfwCreateWindowSurface(vulkan, window_, nullptr, &surface), "draw in the window");
    Presenter presenter(vulkan, surface);
    while (!finished()) {
        glfwPollEvents();
        report_state();
        apply_settings();
        presenter.show_next(link_, event_interval);
    }
}

Window& Window::of(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

void Window::report_state() {
    WindowState state{.close_requests = close_requests_, .exposures = exposures_};
    if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != GLFW_TRUE) {
        glfwGetFramebufferSize(window_, &state.size.width, &state.size.height);
    }
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    state.content_scale = scale;
    link_.set_state(state);
}

void Window::apply_settings() {
    constexpr std::array shapes{GLFW_ARROW_CURSOR, GLFW_IBEAM_CURSOR, GLFW_HAND_CURSOR, GLFW_CROSSHAIR_CURSOR,
                                GLFW_HRESIZE_CURSOR};
    const WindowSettings settings = link_.settings();
    if (settings.title != settings_.title) {
        glfwSetWindowTitle(window_, (settings.title.empty() ? first_title_ : settings.title).c_str());
    }
    if (const auto index = static_cast<std::size_t>(settings.cursor); settings.cursor != settings_.cursor) {
        if (cursors_[index] == nullptr) {
            cursors_[index] = glfwCreateStandardCursor(shapes[index]);
        }
        glfwSetCursor(window_, cursors_[index]);
    }
    settings_ = settings;
}

void Window::on_key(std::optional<Key> key, int action) {
    if (!key || action == GLFW_REPEAT) {
        return;
    }
    const bool pressed = action == GLFW_PRESS;
    if (key == Key::mouse_right && settings_.game_controls) {
        // Capture the mouse, so that looking around does not stop at the edge of the screen.
        captured_ = pressed;
        glfwSetInputMode(window_, GLFW_CURSOR, pressed ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        glfwGetCursorPos(window_, &last_position_.x, &last_position_.y);
    }
    link_.add_event({pressed ? WindowEvent::Type::press : WindowEvent::Type::release, *key, cursor_});
}

void Window::on_move(glm::dvec2 position) {
    const glm::dvec2 change = position - std::exchange(last_position_, position);
    if (!captured_) {
        // On Wayland a pixel is smaller than the unit that the cursor moves in.
        int pixels = 1;
        int units = 1;
        glfwGetFramebufferSize(window_, &pixels, nullptr);
        glfwGetWindowSize(window_, &units, nullptr);
        cursor_ = position * (static_cast<double>(pixels) / std::max(units, 1));
    }
    link_.add_event({WindowEvent::Type::move, Key::count, cursor_, change});
}

} // namespace marionette::window
