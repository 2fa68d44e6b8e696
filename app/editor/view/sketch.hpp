#pragma once

#include "app/editor/view/guides.hpp"

#include <marionette/wave.hpp>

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

/// A posed skeleton projected to the screen. ImGui draws it over the meshes, so it is anti-aliased on any renderer.
class SkeletonOverlay {
public:
    /// The document and the lens must outlive it.
    SkeletonOverlay(const Document& document, const Pose& pose, const Projection& projection);

    [[nodiscard]] const Transform& frame(int joint) const { return world_[joint]; }
    [[nodiscard]] const Point& point(int joint) const { return points_[joint]; }
    [[nodiscard]] bool is_effector(int joint) const {
        return ends_[joint] == joint && skeleton_[joint].parent != no_joint;
    }

    /// Whether another movable joint is in the same place.
    [[nodiscard]] bool is_at_fork(int joint) const;

    /// The joint whose mark, or whose link, is under the cursor.
    [[nodiscard]] int mark_at(const Point& cursor) const;
    [[nodiscard]] int link_at(const Point& cursor) const;

    /// The links of these joints are drawn in the wave's colour.
    void tint(std::span<const WaveJoint> joints);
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
    const Projection& projection_;
    Pose world_;
    std::vector<Point> points_;
    std::vector<int> ends_;     ///< The end of each joint's longest link; for a leaf, itself.
    std::vector<double> radii_; ///< Of each joint's mark, smaller on short bones such as fingers.
    std::set<int> tinted_;
};

/// The joint's world orientation with all of its values at zero.
[[nodiscard]] Quat zero_orientation(const Document& document, const SkeletonOverlay& overlay, int joint);

} // namespace marionette::editor
