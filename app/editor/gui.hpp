#pragma once

#include "app/editor/view/viewpoint.hpp"
#include "engine/input/window_event.hpp"

#include <bitset>

struct ImDrawData;
struct ImFontAtlas;
struct ImGuiContext;

namespace marionette::editor {

/// A key press, or an auto-repeat of one, with its modifiers.
struct KeyStroke {
    Key key = Key::count;
    bool control = false;
    bool shift = false;

    bool operator==(const KeyStroke&) const = default;
};

/// A Dear ImGui context in the editor's style, fed with a window's events. Several may live on one thread.
class Gui {
public:
    explicit Gui(double pixels_per_point);

    /// Rasterises the fonts for this scale. Call it between frames, and give the renderer the new `fonts`.
    void make_fonts(double pixels_per_point);
    [[nodiscard]] double pixels_per_point() const { return pixels_per_point_; }

    /// If `event` is a shortcut such as Ctrl+S while a text field has focus, makes the next frame commit the field.
    bool end_typing_for(const WindowEvent& event);

    /// Feed at most one press or release between frames, as ImGui sees only the latest state.
    void feed(const WindowEvent& event, double pixels_per_point);

    /// Makes it the current context. `size` is in points. An Esc that closes a popup is not given as a stroke.
    void begin(const Point& size, double dt);
    [[nodiscard]] const ImDrawData& end();

    [[nodiscard]] const KeyStroke& stroke() const { return stroke_; }
    [[nodiscard]] bool anything_held() const { return held_.any(); }
    [[nodiscard]] bool is_repeating() const { return repeating_ != KeyStroke{}; }
    [[nodiscard]] ImFontAtlas& fonts() const { return *fonts_; }

private:
    void on_key(Key key, bool down);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    ImFontAtlas* fonts_ = nullptr;
    double pixels_per_point_ = 1;
    bool ending_typing_ = false;
    std::bitset<static_cast<std::size_t>(Key::count)> held_;
    KeyStroke stroke_;
    KeyStroke repeating_;
    double until_repeat_s_ = 0;
};

} // namespace marionette::editor
