#include "app/editor/view/gizmo.hpp"

#include "ik/skeleton/rotation.hpp"

namespace marionette::editor {

constexpr double radius_points = 58;
constexpr int ring_steps = 64;

Gizmo::Gizmo(const Document& document, const SkeletonOverlay& overlay, const Projection& projection, int joint)
    : projection_(projection) {
    if (joint == no_joint || document.skeleton()[joint].mimic) {
        return;
    }
    const Joint& own = document.skeleton()[joint];
    values_ = document.values[joint];
    centre_ = overlay.frame(joint).position;
    const Quat zero = zero_orientation(document, overlay, joint);
    if (own.kind == JointKind::hinge) {
        add_ring(0, zero * own.axis, std::nullopt);
    }
    // Use the gimbal axes of the Euler angles, so that a ring changes one value and stops at its limits, like a slider.
    const int first = own.kind == JointKind::free ? 3 : 0;
    Vec3 outer{0};
    for (int axis = 2; value_count(own.kind) >= 3 && axis >= 0; --axis) {
        const Vec3 direction = zero * euler_rotation(outer) * ik::unit_axis(axis);
        const bool locked = own.kind == JointKind::ball && !own.cone && own.limits[axis].width() == 0;
        if (!locked && (!projection.flat() || std::abs(projection.in_view(direction).z) > 0.01)) {
            add_ring(first + axis, direction, axis);
        }
        outer[axis] = values_[first + axis];
    }
}

void Gizmo::add_ring(int slot, const Vec3& axis, std::optional<int> letter) {
    Ring& ring = rings_.emplace_back(Ring{slot, axis, letter});
    const Vec3 arm = ik::any_perpendicular(axis) * (radius_points / projection_.points_per_unit(centre_));
    for (int step = 0; step <= ring_steps; ++step) {
        ring.places.push_back(centre_ + glm::angleAxis(full_turn * step / ring_steps, axis) * arm);
    }
}

std::optional<std::size_t> Gizmo::ring_at(const Point& cursor) const {
    std::optional<std::size_t> best;
    double min_distance = 8;
    for (std::size_t ring = 0; ring < rings_.size(); ++ring) {
        const std::vector<Vec3>& places = rings_[ring].places;
        for (std::size_t step = 1; step < places.size(); ++step) {
            const double distance =
                distance_to_line(cursor, projection_.project(places[step - 1]), projection_.project(places[step]));
            if (distance < min_distance) {
                best = ring;
                min_distance = distance;
            }
        }
    }
    return best;
}

void Gizmo::draw(const Pen& pen, std::optional<std::size_t> lit) const {
    for (std::size_t ring = 0; ring < rings_.size(); ++ring) {
        std::vector<Point> points;
        for (const Vec3& place : std::span(rings_[ring].places).first(ring_steps)) {
            points.push_back(projection_.project(place));
        }
        pen.stroke(points, faded(ink::outline, 0.6), ring == lit ? 7 : 5, true);
        const std::optional<int> letter = rings_[ring].letter;
        pen.stroke(points, letter ? ink::axes[*letter] : ink::chosen, ring == lit ? 4.5 : 2.5, true);
    }
    // Each letter goes where its ring is farthest from the others, and from the joint.
    for (const Ring& ring : rings_) {
        Point best{0};
        double best_clearance = -1;
        for (const Vec3& place : ring.places) {
            const Point point = projection_.project(place);
            double clearance = glm::distance(point, projection_.project(centre_)) / 2;
            for (const Ring& other : rings_) {
                for (std::size_t step = 0; &other != &ring && step < ring_steps; step += 2) {
                    clearance = std::min(clearance, glm::distance(point, projection_.project(other.places[step])));
                }
            }
            if (clearance > best_clearance + 0.5) {
                best = point;
                best_clearance = clearance;
            }
        }
        if (ring.letter) {
            draw_axis_letter(pen, best, *ring.letter);
        }
    }
}

JointValues Gizmo::dragged(std::size_t ring, const Point& drag_start, const Point& from, const Point& to) const {
    constexpr double edge_on = 0.25;
    JointValues values = values_;
    if (ring >= rings_.size()) {
        return values;
    }
    const Vec3& axis = rings_[ring].axis;
    if (std::abs(glm::dot(projection_.ray(projection_.project(centre_)).direction, axis)) > edge_on) {
        const auto on_plane = [&](const Point& cursor) {
            const Ray ray = projection_.ray(cursor);
            return ray.origin - centre_ +
                   ray.direction * (glm::dot(centre_ - ray.origin, axis) / glm::dot(ray.direction, axis));
        };
        const double angle = ik::angle_about(axis, on_plane(from), on_plane(to));
        values[rings_[ring].slot] += std::isfinite(angle) ? angle : 0;
    } else { // Seen edge on, its near side follows the cursor like a wheel's rim.
        const Vec3 rim = projection_.in_view(glm::cross(axis, -projection_.ray(drag_start).direction));
        values[rings_[ring].slot] += glm::dot(to - from, Point{rim.x, -rim.y}) / radius_points;
    }
    return values;
}

} // namespace marionette::editor
