#pragma once

#include "app/editor/workspace.hpp"

namespace marionette::editor {

/// Maps between frames and horizontal positions in the timeline.
struct TimeAxis {
    double left = 0; ///< In points.
    double width = 1;
    double first = 0; ///< The frame at `left`.
    double frames = 150;

    [[nodiscard]] double x_of(double frame) const { return left + (frame - first) * width / frames; }
    [[nodiscard]] double frame_at(double x) const { return first + (x - left) * frames / width; }
};

/// The selected joint's values over time, with keys and Bezier handles to drag.
class CurveView {
public:
    void lay_out(Workspace& work, const Rect& area, const TimeAxis& time);

private:
    /// A key's point on one curve, or the tip of one of its handles.
    struct Knob {
        std::size_t key = 0;
        int slot = 0;
        int side = 0; ///< -1 for the handle before the key, 1 for the one after, 0 for the key.
        Point point{0};
        Point key_point{0};
        bool is_automatic = true;
    };

    void choose_slots(const Document& document, bool flat);
    void draw_curves(const Document& document, const Pen& pen, const TimeAxis& time);
    void label_curves(const Pen& pen, std::span<const JointValues> samples) const;
    [[nodiscard]] std::vector<Knob> knobs(const Document& document, const TimeAxis& time) const;
    void drag(Workspace& work, const TimeAxis& time) const;
    [[nodiscard]] double y_of(double value) const;
    [[nodiscard]] ImU32 colour_of(int slot) const;

    Rect area_;
    Range shown_{-1, 1}; ///< The vertical range. Frozen during a drag.
    int joint_ = no_joint;
    std::vector<int> slots_;
    bool showing_travel_ = true; ///< For a free joint: translation, or else rotation.
    bool is_angle_ = true;
    bool has_one_curve_ = true;
    std::optional<Knob> held_;
};

} // namespace marionette::editor
