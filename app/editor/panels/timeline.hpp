#pragma once

#include "app/editor/panels/curve_view.hpp"

namespace marionette::editor {

/// The clip toolbar, a ruler for scrubbing, the keys, and optionally the curves.
class Timeline {
public:
    [[nodiscard]] static double height(const Workspace& work) { return work.showing_curves ? 300 : 112; }
    void lay_out(Workspace& work, const Rect& area);

private:
    enum class Drag { none, scrub, keys, range };

    void keep_in_view(const Workspace& work, const Rect& area);
    void press(Workspace& work, bool on_ruler, std::optional<int> key);
    void drag_keys(Workspace& work, int frame);
    void handle_mouse(Workspace& work, const Rect& strip);
    void draw_ruler(const Workspace& work, const Pen& pen, const Rect& area) const;
    void draw_keys(const Workspace& work, const Pen& pen, const Rect& strip) const;

    TimeAxis time_;
    bool zoomed_ = false; ///< The user has zoomed, so it no longer fits itself to the clip.
    int last_frame_seen_ = 0;
    Drag drag_ = Drag::none;
    int drag_start_frame_ = 0;
    int moved_by_ = 0;
    Keyframes before_drag_;
    std::set<int> dragged_;
    std::string typed_;
    CurveView curves_;
};

} // namespace marionette::editor
