#include "app/editor/view/gizmo.hpp"

#include "ik/skeleton/rotation.hpp"

namespace marionette::editor {
namespace {

constexpr double radius_points = 58;
constexpr int ring_steps = 64;

} // namespace

Gizmo::Gizmo(const Document& document, const Sketch& sketch, const Lens& lens, int joint) : lens_(lens) {
    if (joint == no_joint || document.skeleton()[joint].mimic) {
        return;
    }
    const Joint& own = document.skeleton()[joint];
    values_ = document.values[joint];
    centre_ = sketch.frame(joint).position;
    const Quat zero = zero_orientation(document, sketch, joint);
    if (own.kind == JointKind::hinge) {
        add_ring(0, zero * own.axis, std::nullopt);
    }
    // The axes of the three angles themselves, so that a ring is a slider and stops at the same limits.
    const int first = own.kind == JointKind::free ? 3 : 0;
    Vec3 outer{0};
    for (int axis = 2; value_count(own.kind) >= 3 && axis >= 0; --axis) {
        const Vec3 direction = zero * euler_rotation(outer) * glm::dmat3(1)[axis];
        const bool locked = own.kind == JointKind::ball && !own.cone && own.limits[axis].width() == 0;
        if (!locked && (!lens.flat() || std::abs(lens.in_view(direction).z) > 0.01)) {
            add_ring(first + axis, direction, axis);
        }
        outer[axis] = values_[first + axis];
    }
}

void Gizmo::add_ring(int slot, const Vec3& axis, std::optional<int> letter) {
    Ring& ring = rings_.emplace_back(Ring{slot, axis, letter});
    const Vec3 arm = ik::any_perpendicular(axis) * (radius_points / lens_.points_per_unit(centre_));
    for (int step = 0; step <= ring_steps; ++step) {
        ring.places.push_back(centre_ + glm::angleAxis(full_turn * step / ring_steps, axis) * arm);
    }
}

std::optional<std::size_t> Gizmo::ring_at(const Point& cursor) const {
    std::optional<std::size_t> best;
    double least = 8;
    for (std::size_t ring = 0; ring < rings_.size(); ++ring) {
        const std::vector<Vec3>& places = rings_[ring].places;
        for (std::size_t step = 1; step < places.size(); ++step) {
            const double away = distance_to_line(cursor, lens_.project(places[step - 1]), lens_.project(places[step]));
            if (away < least) {
                best = ring;
                least = away;
            }
        }
    }
    return best;
}

void Gizmo::draw(const Pen& pen, std::optional<std::size_t> lit) const {
    for (std::size_t ring = 0; ring < rings_.size(); ++ring) {
        std::vector<Point> points;
        for (const Vec3& place : std::span(rings_[ring].places).first(ring_steps)) {
            points.push_back(lens_.project(place));
        }
        pen.stroke(points, faded(ink::outline, 0.6), ring == lit ? 7 : 5, true);
        const std::optional<int> letter = rings_[ring].letter;
        pen.stroke(points, letter ? ink::axes[*letter] : ink::chosen, ring == lit ? 4.5 : 2.5, true);
    }
    // Each letter goes where its ring is farthest from the others, and from the joint.
    for (const Ring& ring : rings_) {
        Point best{0};
        double most_room = -1;
        for (const Vec3& place : ring.places) {
            const Point point = lens_.project(place);
            double room = glm::distance(point, lens_.project(centre_)) / 2;
            for (const Ring& other : rings_) {
                for (std::size_t step = 0; &other != &ring && step < ring_steps; step += 2) {
                    room = std::min(room, glm::distance(point, lens_.project(other.places[step])));
                }
            }
            if (room > most_room + 0.5) {
                best = point;
                most_room = room;
            }
        }
        if (ring.letter) {
            draw_axis_letter(pen, best, *ring.letter);
        }
    }
}

JointValues Gizmo::dragged(std::size_t ring, const Point& grasp, const Point& from, const Point& to) const {
    constexpr double edge_on = 0.25;
    JointValues values = values_;
    if (ring >= rings_.size()) {
        return values;
    }
    const Vec3& axis = rings_[ring].axis;
    if (std::abs(glm::dot(lens_.ray(lens_.project(centre_)).direction, axis)) > edge_on) {
        const auto on_plane = [&](const Point& cursor) {
            const Ray ray = lens_.ray(cursor);
            return ray.origin - centre_ +
                   ray.direction * (glm::dot(centre_ - ray.origin, axis) / glm::dot(ray.direction, axis));
        };
        const double angle = ik::angle_about(axis, on_plane(from), on_plane(to));
        values[rings_[ring].slot] += std::isfinite(angle) ? angle : 0;
    } else { // Its near side follows the cursor, as a wheel's rim would.
        const Vec3 rim = lens_.in_view(glm::cross(axis, -lens_.ray(grasp).direction));
        values[rings_[ring].slot] += glm::dot(to - from, Point{rim.x, -rim.y}) / radius_points;
    }
    return values;
}

} // namespace marionette::editor
