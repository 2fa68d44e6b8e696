#pragma once

#include "engine/draw/camera.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace marionette::inline draw {

enum class MirrorMode : std::uint8_t { left_eye, right_eye, both_eyes, orbit };

/// The command line's names, in the order of MirrorMode.
inline constexpr std::array<std::string_view, 4> mirror_mode_names{"left", "right", "both", "orbit"};

/// A part of the window that shows one camera.
struct Pane {
    Rect in_window;
    Rect in_eye;         ///< The part of the eye's image that fills it, in pixels. Not for the orbit view.
    std::size_t eye = 0; ///< Which eye that is.
    Camera camera;       ///< Its field of view is exactly the pane's.
};

/// A part of the panel's canvas, laid over the window.
struct Overlay {
    Rect in_canvas; ///< From 0 to 1.
    Rect in_window;
};

/// The layout of the desktop mirror window, for drawing and for mouse picking.
struct MirrorLayout {
    Extent window;
    MirrorMode mode = MirrorMode::left_eye;
    std::array<Pane, 2> pane_slots;
    std::array<Overlay, 4> overlays; ///< One with no size is hidden.

    [[nodiscard]] std::span<const Pane> panes() const {
        return std::span(pane_slots).first(mode == MirrorMode::both_eyes ? 2 : 1);
    }
    [[nodiscard]] const Pane& pane_at(const glm::dvec2& pixel) const {
        return pixel.x < pane_slots[0].in_window.size.x ? panes().front() : panes().back();
    }
};

/// Eyes are cropped to fill their panes, never stretched. The layout has no overlays yet.
[[nodiscard]] MirrorLayout lay_out_mirror(Extent window, MirrorMode mode, const std::array<Camera, 2>& eyes,
                                          Extent eye_size, const Rigid& onlooker);

[[nodiscard]] Ray ray_through(const Pane& pane, const glm::dvec2& pixel);

} // namespace marionette::inline draw
