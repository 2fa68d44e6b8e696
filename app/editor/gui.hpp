#pragma once

#include "app/editor/view/viewpoint.hpp"
#include "engine/input/window_event.hpp"

#include <bitset>

struct ImDrawData;
struct ImFontAtlas;
struct ImGuiContext;

namespace marionette::editor {

/// A key that was struck, or that repeats while it is held.
struct Stroke {
    Key key = Key::count;
    bool control = false;
    bool shift = false;

    bool operator==(const Stroke&) const = default;
};

/// A Dear ImGui context in the editor's style, fed with a window's events. Several may live on one thread.
class Gui {
public:
    explicit Gui(double pixels_per_point);

    /// Text is sharp at this scale alone. Call it between frames, and give the renderer the new `fonts`.
    void make_fonts(double pixels_per_point);
    [[nodiscard]] double pixels_per_point() const { return pixels_per_point_; }

    /// If `event` is a shortcut such as Ctrl+S and a text field has the keyboard, the next frame ends the typing.
    bool end_typing_for(const WindowEvent& event);

    /// Between two frames, give it one press or release at most: ImGui sees only how things stand.
    void feed(const WindowEvent& event, double pixels_per_point);

    /// Makes it the current context. `size` is in points.
    void begin(const Point& size, double dt);
    [[nodiscard]] const ImDrawData& end();

    [[nodiscard]] const Stroke& stroke() const { return stroke_; }
    [[nodiscard]] bool anything_held() const { return held_.any(); }
    [[nodiscard]] bool is_repeating() const { return repeating_ != Stroke{}; }
    [[nodiscard]] ImFontAtlas& fonts() const { return *fonts_; }

private:
    void on_key(Key key, bool down);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    ImFontAtlas* fonts_ = nullptr;
    double pixels_per_point_ = 1;
    bool ending_typing_ = false;
    std::bitset<static_cast<std::size_t>(Key::count)> held_;
    Stroke stroke_;
    Stroke repeating_;
    double until_repeat_s_ = 0;
};

} // namespace marionette::editor
