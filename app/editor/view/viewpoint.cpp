#include "app/editor/view/viewpoint.hpp"

#include "ik/body/heading.hpp"
#include "ik/model/posed.hpp"
#include "ik/model/upright.hpp"
#include "ik/skin/triangle_tree.hpp"

namespace marionette::editor {
namespace {

constexpr double staged_size_m = 1.7;
constexpr double flat_distance_m = 40;
constexpr double orbit_tangent = 0.3; // Of half the field of view.

Vec3 apply_inverse(const Transform& transform, const Vec3& place) {
    return inverse(transform.rigid()) * place / transform.scale;
}

/// The points to fit in view: the joints in the current pose and throughout the clip, and the meshes' bounds at rest.
std::vector<Vec3> points_to_frame(const Document& document, const Quat& turn) {
    constexpr int samples = 60;
    std::vector<Vec3> places;
    for (int step = 0; step <= (has_motion(document.clip()) ? samples + 1 : 0); ++step) {
        const double frame = last_frame_of(document.clip()) * (step - 1.0) / samples;
        const Pose pose = step == 0 ? document.pose : pose_at(document.clip(), document.skeleton(), frame);
        for (const Transform& joint : ik::world_pose(document.skeleton(), pose)) {
            places.push_back(turn * joint.position);
        }
    }
    if (const Model& shapes = *document.shapes; !shapes.parts.empty()) {
        const Box box = ik::turned_bounds(shapes, rest_pose(shapes.skeleton), turn);
        for (unsigned corner = 0; corner < 8; ++corner) {
            places.push_back(
                glm::mix(box.min, box.max, glm::bvec3((corner & 1U) != 0, (corner & 2U) != 0, corner > 3)));
        }
    }
    return places;
}

Quat presenting_turn(const Document& document) {
    Model rig{document.skeleton(), document.shapes->up};
    for (const auto& [bone, joint] : document.shapes->humanoid) {
        rig.humanoid.emplace(bone, document.rig->joint_map[joint]);
    }
    return ik::presenting_turn(rig, has_motion(document.clip()) ? pose_at(document.clip(), rig.skeleton, 0)
                                                                : rest_pose(rig.skeleton));
}

} // namespace

void Viewpoint::look_from(FlatView view) {
    flat = true;
    flat_view = view;
}

Quat Viewpoint::facing() const {
    if (!flat) {
        return ik::yawed(yaw) * ik::pitched(pitch);
    }
    return flat_view == FlatView::side  ? ik::yawed(half_turn / 2)
           : flat_view == FlatView::top ? ik::pitched(-half_turn / 2)
                                        : Rigid{}.orientation;
}

Vec3 Viewpoint::toward_viewer() const {
    const Vec3 direction = glm::conjugate(stage_from_model.orientation) * (facing() * Vec3{0, 0, 1});
    const Vec3 axis = glm::round(direction) + 0.0;
    return glm::distance(direction, axis) < 1e-9 ? axis : direction; // A quarter turn leaves rounding errors.
}

void Viewpoint::turn(const Point& moved) {
    constexpr double radians_per_point = 0.007;
    yaw -= moved.x * radians_per_point;
    pitch = std::clamp(pitch - moved.y * radians_per_point, -half_turn / 2, half_turn / 2);
}

void Viewpoint::pan(const Point& moved, const Rect& area) {
    centre += facing() * Vec3{-moved.x, moved.y, 0} * (2 * span / area.size.y);
}

void Viewpoint::zoom(double notches, const Point& cursor, const Rect& area) {
    const Point from_middle = cursor - area.corner - area.size / 2.0;
    pan(-from_middle, area);
    span = std::clamp(span * std::pow(0.87, notches), 0.02, 12.0);
    pan(from_middle, area);
}

void Viewpoint::frame(const Document& document, double aspect, double margin) {
    const Quat upright = is_planar(document.skeleton()) ? Rigid{}.orientation : presenting_turn(document);
    std::vector<Vec3> places = points_to_frame(document, upright);
    if (places.empty() || ik::bounds_of(places).min == ik::bounds_of(places).max) {
        const Vec3 foot = places.empty() ? Vec3{0} : places[0];
        places = {foot + Vec3{-0.5, 0, 0}, foot + Vec3{0.5, staged_size_m, 0}};
    }
    const Box box = ik::bounds_of(places);
    const Vec3 size = box.max - box.min;
    const double scale = staged_size_m / std::max({size.x / 2, size.y, size.z / 2});
    const Vec3 foot{box.min.x + size.x / 2, box.min.y - 0.01 / scale, box.min.z + size.z / 2};
    stage_from_model = {-scale * foot, upright, Vec3{scale}};
    for (Vec3& place : places) {
        place = glm::conjugate(facing()) * (scale * (place - foot));
    }
    const Box seen = ik::bounds_of(places);
    const Vec3 middle = (seen.min + seen.max) / 2.0;
    centre = facing() * middle;
    span = 0.1;
    for (const Vec3& place : places) {
        const Vec3 off = place - middle;
        const double nearness = flat ? 0 : off.z * orbit_tangent;
        span = std::max(span, margin * std::max(std::abs(off.x) / aspect, std::abs(off.y)) + nearness);
    }
}

Projection::Projection(const Viewpoint& viewpoint, const Rect& area)
    : area_(area), flat_(viewpoint.flat), toward_viewer_(viewpoint.toward_viewer()) {
    const double distance = flat_ ? flat_distance_m : viewpoint.span / orbit_tangent;
    focal_points_ = area.size.y / 2 * distance / viewpoint.span;
    eye_ = Rigid{viewpoint.centre, viewpoint.facing()} * Rigid{{0, 0, distance}};
    const Rigid eye_from_stage = inverse(eye_);
    eye_from_model_ = Transform{eye_from_stage.position, eye_from_stage.orientation} * viewpoint.stage_from_model;
    centre_ = apply_inverse(viewpoint.stage_from_model, viewpoint.centre);
}

std::optional<double> Projection::orthographic_distance() const {
    return flat_ ? std::optional(flat_distance_m) : std::nullopt;
}

double Projection::apparent_depth(double depth) const {
    return flat_ ? flat_distance_m : std::max(depth, nearest_m);
}

Point Projection::project(const Vec3& place) const {
    const Vec3 seen = (eye_from_model_ * Transform{place}).position;
    return area_.corner + area_.size / 2.0 + Point{seen.x, -seen.y} * (focal_points_ / apparent_depth(-seen.z));
}

double Projection::points_per_unit(const Vec3& place) const {
    return eye_from_model_.scale.x * focal_points_ / apparent_depth(depth(place));
}

Vec3 Projection::unproject(const Point& cursor, const Vec3& like) const {
    const Point off = (cursor - area_.corner - area_.size / 2.0) / focal_points_;
    const Point across = off * (flat_ ? flat_distance_m : depth(like));
    const Vec3 place = apply_inverse(eye_from_model_, Vec3{across.x, -across.y, -depth(like)});
    // Along an axis, the depth is kept exactly, so that a planar skeleton stays planar.
    return !flat_ ? place : glm::mix(place, like, glm::equal(glm::abs(toward_viewer_), Vec3{1}));
}

Ray Projection::ray(const Point& cursor) const {
    const Vec3 origin = apply_inverse(eye_from_model_, Vec3{0});
    if (flat_) {
        return {unproject(cursor, origin), -toward_viewer_};
    }
    return {origin, glm::normalize(unproject(cursor, centre_) - origin)};
}

Camera Projection::camera(const Point& picture) const {
    const Point before = (area_.corner + area_.size / 2.0) / focal_points_;
    const Point after = picture / focal_points_ - before;
    return {eye_, {-before.x, after.x, before.y, -after.y}};
}

} // namespace marionette::editor
