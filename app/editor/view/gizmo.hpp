#pragma once

#include "app/editor/view/sketch.hpp"

namespace marionette::editor {

/// The rotation gizmo: one ring for a hinge, and one for each free axis of a ball.
class Gizmo {
public:
    Gizmo(const Document& document, const SkeletonOverlay& overlay, const Projection& projection, int joint);

    [[nodiscard]] std::optional<std::size_t> ring_at(const Point& cursor) const;
    void draw(const Pen& pen, std::optional<std::size_t> lit) const;

    /// The joint's values after the cursor moves from `from` to `to`, in a drag of `ring` that began at `drag_start`.
    [[nodiscard]] JointValues dragged(std::size_t ring, const Point& drag_start, const Point& from,
                                      const Point& to) const;

private:
    struct Ring {
        int slot = 0; ///< The joint value that it changes.
        Vec3 axis;
        std::optional<int> letter; ///< Which of X, Y and Z it is; none for a hinge.
        std::vector<Vec3> places;
    };

    void add_ring(int slot, const Vec3& axis, std::optional<int> letter);

    const Projection& projection_;
    JointValues values_{};
    Vec3 centre_{0};
    std::vector<Ring> rings_;
};

} // namespace marionette::editor
