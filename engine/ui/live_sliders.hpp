#pragma once

#include "engine/ui/layer.hpp"

namespace marionette::ui {

/// How a slider shows its value. Its texts must last for the program's life.
struct SliderScale {
    double low = 0; ///< Both in the units shown.
    double high = 1;
    double per_unit = 1; ///< Units shown for each of the value's.
    int decimals = 0;
    const char* prefix = "";
    const char* suffix = "";
};

/// Sliders whose values change on most frames. ImGui lays out their frames and follows the pointer, and their grips and
/// numbers go on a layer, so that a new value needs no layout.
class LiveSliders {
public:
    LiveSliders();

    /// Before each layout.
    void clear() { sliders_.clear(); }

    /// Lays one out. Gives the new value, if the user moved it. `value` must last until the next `clear`.
    [[nodiscard]] std::optional<double> slider(const char* id, const double& value, const SliderScale& scale);

    /// With the values as they are now.
    void draw(Layer& layer) const;

private:
    struct Slider {
        const double* value;
        SliderScale scale;
        ImVec2 low; ///< The corners of its frame, and of the part of its window that shows.
        ImVec2 high;
        ImVec2 clip_low;
        ImVec2 clip_high;
    };

    std::vector<Slider> sliders_;
};

} // namespace marionette::ui
