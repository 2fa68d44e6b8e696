#pragma once

#include "engine/draw/camera.hpp"
#include "engine/ui/layer.hpp"

#include <array>

namespace marionette::sandbox {

/// The layers on which a scene draws what changes too often to be laid out. Each method gives a pen, or null if that
/// layer needs no drawing now.
class Charts {
public:
    static constexpr std::size_t most_plots = 3;

    /// Plots that change together take turns, so that no frame pays for them all: plot `index` may be that many frames
    /// late, and the first never is.
    [[nodiscard]] ImDrawList* plot(std::size_t index, const ui::Fingerprint& contents) {
        ui::Layer& layer = plots_.at(index);
        if (layer.shows(contents) || (drew_plot_ && layer.drawing() != nullptr && frames_late_.at(index)++ < index)) {
            return nullptr;
        }
        drew_plot_ = true;
        frames_late_.at(index) = 0;
        return layer.redraw(contents);
    }

    /// For labels at the foot of the canvas.
    [[nodiscard]] ImDrawList* signs(const ui::Fingerprint& contents) { return signs_.redraw(contents); }

    /// Inside the window that `Controls::charts` gave, for plots. It has no size if the scene got none.
    Rect area;

private:
    friend class Panel;

    std::array<ui::Layer, most_plots> plots_;
    std::array<std::size_t, most_plots> frames_late_{};
    bool drew_plot_ = false; ///< In this frame.
    ui::Layer signs_;
};

} // namespace marionette::sandbox
