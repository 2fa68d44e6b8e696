#pragma once

#include "app/editor/document/trail.hpp"
#include "app/editor/view/gizmo.hpp"
#include "app/editor/view/stage.hpp"
#include "app/editor/workspace.hpp"

namespace marionette::editor {

/// What is under the cursor.
struct Hover {
    int mark = no_joint;
    std::optional<std::size_t> ring;
    int link = no_joint;
};

/// The 2D or 3D view of the document, and mouse interaction in it.
class Viewport {
public:
    /// Also fills the stage, which is drawn underneath.
    void lay_out(Workspace& work, const Rect& area, Stage& stage);

private:
    enum class Drag { none, reach, ring, move, orbit, pan };

    void press(Workspace& work, const SkeletonOverlay& overlay, const Projection& projection, const Hover& hover);
    void drag(Workspace& work, const SkeletonOverlay& overlay, const Projection& projection, bool released);
    void reach(Workspace& work, const Projection& projection, bool released);
    void draw(Workspace& work, const Pose& pose, const Projection& projection, const Hover& hover);
    void draw_motion(Workspace& work, const Pen& pen, const SkeletonOverlay& overlay, const Projection& projection);

    Drag drag_ = Drag::none;
    bool moved_ = false; ///< Far enough to be more than a click.
    bool converged_ = false;
    int to_pin_ = no_joint; ///< The right-clicked joint, unless the click becomes a drag.
    std::size_t ring_ = 0;
    Point drag_start_{0};
    Point last_{0};
    Point grab_offset_{0}; ///< From the cursor to the dragged joint's mark.
    Vec3 target_{0};       ///< Where the dragged joint should go.
    MotionPath motion_path_;
};

} // namespace marionette::editor
