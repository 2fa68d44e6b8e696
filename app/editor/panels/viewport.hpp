#pragma once

#include "app/editor/document/trail.hpp"
#include "app/editor/view/gizmo.hpp"
#include "app/editor/view/stage.hpp"
#include "app/editor/workspace.hpp"

namespace marionette::editor {

/// The picture of the document, and what the mouse does in it.
class Viewport {
public:
    /// Also arranges the stage, which is to be drawn under it.
    void lay_out(Workspace& work, const Rect& area, Stage& stage);

private:
    enum class Drag { none, reach, ring, move, orbit, pan };

    /// What is under the cursor.
    struct Hover {
        int mark = no_joint;
        std::optional<std::size_t> ring;
        int link = no_joint;
    };

    [[nodiscard]] static Hover hover_at(const Workspace& work, const Sketch& sketch, const Lens& lens);
    void press(Workspace& work, const Sketch& sketch, const Lens& lens, const Hover& hover);
    void drag(Workspace& work, const Sketch& sketch, const Lens& lens, bool released);
    void reach(Workspace& work, const Lens& lens, bool released);
    [[nodiscard]] static Vec3 place_for(const Workspace& work, const Lens& lens, const Point& at, const Vec3& like);
    static void give_hint(Workspace& work, const Sketch& sketch, const Hover& hover);
    void draw(Workspace& work, const Pose& pose, const Lens& lens, const Hover& hover);
    void draw_motion(Workspace& work, const Pen& pen, const Sketch& sketch, const Lens& lens);

    Drag drag_ = Drag::none;
    bool moved_ = false; ///< Far enough to be more than a click.
    bool settled_ = false;
    int to_pin_ = no_joint; ///< Under a right-click, unless that becomes a drag.
    std::size_t ring_ = 0;
    Point grasp_{0};
    Point last_{0};
    Point grip_{0};  ///< From the cursor to the mark that it holds.
    Vec3 target_{0}; ///< Of the joint that is held.
    Trail trail_;
};

} // namespace marionette::editor
