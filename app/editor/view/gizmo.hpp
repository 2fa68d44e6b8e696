#pragma once

#include "app/editor/view/sketch.hpp"

namespace marionette::editor {

/// The rings that turn a joint: one for a hinge, and one for each axis that a ball can turn about.
class Gizmo {
public:
    Gizmo(const Document& document, const Sketch& sketch, const Lens& lens, int joint);

    [[nodiscard]] std::optional<std::size_t> ring_at(const Point& cursor) const;
    void draw(const Pen& pen, std::optional<std::size_t> lit) const;

    /// The joint's values once the cursor, which took hold of a ring at `grasp`, has moved between two points.
    [[nodiscard]] JointValues dragged(std::size_t ring, const Point& grasp, const Point& from, const Point& to) const;

private:
    struct Ring {
        int slot = 0; ///< Of the value that it changes.
        Vec3 axis;
        std::optional<int> letter; ///< Which of X, Y and Z it is; none for a hinge.
        std::vector<Vec3> places;
    };

    void add_ring(int slot, const Vec3& axis, std::optional<int> letter);

    const Lens& lens_;
    JointValues values_{};
    Vec3 centre_{0};
    std::vector<Ring> rings_;
};

} // namespace marionette::editor
