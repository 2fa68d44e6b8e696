#pragma once

#include "app/editor/document/document.hpp"
#include "engine/draw/camera.hpp"

namespace marionette::editor {

using Point = glm::dvec2; ///< On the screen, in points from the top left.

/// How a model is looked at. It stands on a stage, upright and about the size of a person, whatever its units.
struct Viewpoint {
    static constexpr double usual_yaw = 0.55;
    static constexpr double usual_pitch = -0.32;

    Transform stage_from_model;
    bool flat = false; ///< Straight along -Z, with next to no perspective.
    Vec3 centre{0};    ///< On the stage.
    double span = 1;   ///< Metres from the centre to the top of the view.
    double yaw = usual_yaw;
    double pitch = usual_pitch;

    [[nodiscard]] Quat facing() const;
    void turn(const Point& moved);
    void pan(const Point& moved, const Rect& area);
    /// What is under `cursor` stays there.
    void zoom(double notches, const Point& cursor, const Rect& area);

    /// Stages the model, and brings all that its clip does into view. `margin` is 1 for a tight fit.
    void frame(const Document& document, double aspect, double margin);
};

/// Between the model's space and an area of the screen.
class Lens {
public:
    Lens(const Viewpoint& viewpoint, const Rect& area);

    /// What is behind the camera lands far outside the area.
    [[nodiscard]] Point project(const Vec3& place) const;
    [[nodiscard]] double depth(const Vec3& place) const { return -(eye_from_model_ * Transform{place}).position.z; }
    [[nodiscard]] bool sees(const Vec3& place) const { return depth(place) > nearest_m; }
    /// How long a unit of the model looks, there.
    [[nodiscard]] double points_per_unit(const Vec3& place) const;
    [[nodiscard]] Ray ray(const Point& cursor) const;
    /// Under the cursor, as deep in the view as `like`.
    [[nodiscard]] Vec3 unproject(const Point& cursor, const Vec3& like) const;
    /// A direction in the view's axes: right, up, and toward the viewer.
    [[nodiscard]] Vec3 in_view(const Vec3& direction) const { return eye_from_model_.orientation * direction; }
    [[nodiscard]] Vec3 centre() const { return centre_; }
    [[nodiscard]] bool flat() const { return flat_; }
    [[nodiscard]] const Rect& area() const { return area_; }

    /// On the stage, for a whole picture of this many points.
    [[nodiscard]] Camera camera(const Point& picture) const;

private:
    static constexpr double nearest_m = 0.03;

    Rect area_;
    bool flat_;
    double focal_points_;
    Rigid eye_;
    Transform eye_from_model_;
    Vec3 centre_;
};

} // namespace marionette::editor
