#pragma once

#include "engine/draw/camera.hpp"
#include "engine/ui/layer.hpp"

namespace marionette::ui {

/// Lights the control under the pointer on a layer, so that a pointer which only moves needs no layout. While it lives,
/// `note_hoverable` in the current ImGui context reports to it.
class Hover {
public:
    Hover();
    ~Hover();
    Hover(const Hover&) = delete;
    Hover& operator=(const Hover&) = delete;

    /// Before each layout.
    void clear() { controls_.clear(); }

    void draw(Layer& layer, const std::optional<glm::dvec2>& pointer) const;

private:
    friend void note_hoverable(float lit_width);

    struct Control {
        Rect area;
        float lit_width;
    };

    std::vector<Control> controls_;
};

/// Call after a widget. It is lit from its left edge, as far as `lit_width`. With no Hover, this does nothing.
void note_hoverable(float lit_width = FLT_MAX);

} // namespace marionette::ui
