#pragma once

#include "app/editor/view/marks.hpp"

namespace marionette::editor {

/// What the view shows besides the meshes.
struct Layers {
    bool skeleton = true;
    bool limits = true;
    bool axes = true;
    bool names = false;
    bool ghosts = true;
    bool path = true;
    bool weights = false;
};

/// A posed skeleton as it lies on the screen. It is drawn over the meshes, with smooth edges on any renderer.
class Sketch {
public:
    /// The document and the lens must outlive it.
    Sketch(const Document& document, const Pose& pose, const Lens& lens);

    [[nodiscard]] const Transform& frame(int joint) const { return world_[joint]; }
    [[nodiscard]] const Point& point(int joint) const { return points_[joint]; }
    [[nodiscard]] bool is_effector(int joint) const {
        return ends_[joint] == joint && skeleton_[joint].parent != no_joint;
    }

    /// The joint whose mark is under the cursor, or the one that turns the link under it.
    [[nodiscard]] int mark_at(const Point& cursor) const;
    [[nodiscard]] int link_at(const Point& cursor) const;

    void draw(const Pen& pen, const Layers& layers, int selected, int hovered) const;
    void draw_ghost(const Pen& pen, Ghost kind) const;

private:
    [[nodiscard]] bool has_link(int end) const;
    void draw_flat_link(const Pen& pen, int end, ImU32 colour) const;
    void draw_solid_link(const Pen& pen, int end, ImU32 colour) const;
    void draw_limits(const Pen& pen, int joint, bool selected) const;
    void draw_axis(const Pen& pen, int joint) const;
    void draw_mark(const Pen& pen, int joint, bool lit) const;

    const Document& document_;
    const Skeleton& skeleton_;
    const Lens& lens_;
    Pose world_;
    std::vector<Point> points_;
    std::vector<int> ends_;     ///< Of each joint's longest link; a tip's own index.
    std::vector<double> radii_; ///< Of each joint's mark. Those of fingers are small.
};

/// The frame that a joint turns in: where it would face with every value zero.
[[nodiscard]] Quat zero_orientation(const Document& document, const Sketch& sketch, int joint);

} // namespace marionette::editor
