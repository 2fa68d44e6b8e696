#pragma once

#include "app/editor/document/document.hpp"
#include "engine/draw/camera.hpp"

namespace marionette::editor {

using Point = glm::dvec2; ///< On the screen, in points from the top left.

/// Where an orthographic view looks from: +Z, +X or +Y of the stage.
enum class FlatView { front, side, top };

/// The editor's camera. The model is placed in stage space, upright and about a person's size, whatever its units.
struct Viewpoint {
    static constexpr double default_yaw = 0.55;
    static constexpr double default_pitch = -0.32;

    Transform stage_from_model;
    bool flat = false; ///< Orthographic, from `flat_view`. Otherwise it orbits, in perspective.
    Vec3 centre{0};    ///< In stage space.
    double span = 1;   ///< Metres from the centre to the top of the view.
    double yaw = default_yaw;
    double pitch = default_pitch;
    FlatView flat_view = FlatView::front;

    [[nodiscard]] bool is_from(FlatView view) const { return flat && flat_view == view; }
    [[nodiscard]] bool is_front() const { return is_from(FlatView::front); }
    void look_from(FlatView view);
    [[nodiscard]] Quat facing() const;
    /// In the model's space.
    [[nodiscard]] Vec3 toward_viewer() const;
    void turn(const Point& moved);
    void pan(const Point& moved, const Rect& area);
    /// What is under `cursor` stays there.
    void zoom(double notches, const Point& cursor, const Rect& area);

    /// Sets `stage_from_model`, and fits the clip's whole motion in view. `margin` is 1 for a tight fit.
    void frame(const Document& document, double aspect, double margin);
};

/// Projects between the model's space and an area of the screen.
class Projection {
public:
    Projection(const Viewpoint& viewpoint, const Rect& area);

    /// What is behind the camera lands far outside the area.
    [[nodiscard]] Point project(const Vec3& place) const;
    [[nodiscard]] double depth(const Vec3& place) const { return -(eye_from_model_ * Transform{place}).position.z; }
    [[nodiscard]] bool sees(const Vec3& place) const { return depth(place) > nearest_m; }
    /// The screen length of one model unit at that position.
    [[nodiscard]] double points_per_unit(const Vec3& place) const;
    [[nodiscard]] Ray ray(const Point& cursor) const;
    /// The point under the cursor at the same depth as `like`.
    [[nodiscard]] Vec3 unproject(const Point& cursor, const Vec3& like) const;
    /// A direction in the view's axes: right, up, and toward the viewer.
    [[nodiscard]] Vec3 in_view(const Vec3& direction) const { return eye_from_model_.orientation * direction; }
    [[nodiscard]] Vec3 centre() const { return centre_; }
    [[nodiscard]] bool flat() const { return flat_; }
    [[nodiscard]] const Rect& area() const { return area_; }

    /// The renderer's camera, in stage space, for a whole picture of this size in points.
    [[nodiscard]] Camera camera(const Point& picture) const;
    /// For the renderer: in a flat view, the distance from the camera at which everything seems to be.
    [[nodiscard]] std::optional<double> orthographic_distance() const;

private:
    static constexpr double nearest_m = 0.03;

    /// The depth that sets a point's size on the screen.
    [[nodiscard]] double apparent_depth(double depth) const;

    Rect area_;
    bool flat_;
    Vec3 toward_viewer_;
    double focal_points_;
    Rigid eye_;
    Transform eye_from_model_;
    Vec3 centre_;
};

} // namespace marionette::editor
