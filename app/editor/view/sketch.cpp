#include "app/editor/view/sketch.hpp"

#include "ik/model/posed.hpp"
#include "ik/skeleton/rotation.hpp"

#include <numeric>

namespace marionette::editor {
namespace {

constexpr double largest_mark = 7;
constexpr int arc_steps = 24;

ImU32 shaded(ImU32 colour, double light) {
    ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
    const auto by = static_cast<float>(light);
    return ImGui::ColorConvertFloat4ToU32({parts.x * by, parts.y * by, parts.z * by, parts.w});
}

} // namespace

SkeletonOverlay::SkeletonOverlay(const Document& document, const Pose& pose, const Projection& projection)
    : document_(document), skeleton_(document.skeleton()), projection_(projection),
      world_(ik::world_pose(skeleton_, pose)), ends_(pose.size()), radii_(pose.size(), 0.6 * largest_mark) {
    std::iota(ends_.begin(), ends_.end(), 0);
    const auto length = [&](int from, int to) { return glm::distance(world_[from].position, world_[to].position); };
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        points_.push_back(projection.project(world_[joint].position));
        const int parent = skeleton_[joint].parent;
        if (parent != no_joint && length(parent, joint) >= length(parent, ends_[parent])) {
            ends_[parent] = joint;
        }
    }
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        const int parent = skeleton_[joint].parent;
        const double room = std::max(length(joint, ends_[joint]), parent == no_joint ? 0 : length(parent, joint));
        if (room > 0) {
            radii_[joint] =
                std::clamp(0.1 * room * projection.points_per_unit(world_[joint].position), 2.5, largest_mark);
        }
    }
}

bool SkeletonOverlay::has_link(int end) const {
    const int parent = skeleton_[end].parent;
    // A free joint moves away from its parent, so no link is drawn between them.
    return parent != no_joint && skeleton_[end].kind != JointKind::free &&
           glm::distance(points_[end], points_[parent]) > 0.5 && projection_.sees(world_[end].position) &&
           projection_.sees(world_[parent].position);
}

bool SkeletonOverlay::is_at_fork(int joint) const {
    for (int other = 0; other < skeleton_.size(); ++other) {
        if (other != joint && skeleton_[other].kind != JointKind::fixed &&
            glm::distance(world_[other].position, world_[joint].position) *
                    projection_.points_per_unit(world_[joint].position) <
                0.01) {
            return true;
        }
    }
    return false;
}

void SkeletonOverlay::tint(std::span<const WaveJoint> joints) {
    for (const WaveJoint& waving : joints) {
        tinted_.insert(waving.joint);
    }
}

int SkeletonOverlay::mark_at(const Point& cursor) const {
    int best = no_joint;
    double min_distance = largest_mark + 5;
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        // Among coincident joints prefer the selected one, then an end effector, then a movable one.
        const double priority = joint == document_.selected                 ? 0.3
                                : is_effector(joint)                        ? 0.2
                                : skeleton_[joint].kind != JointKind::fixed ? 0.1
                                                                            : 0;
        if (const double distance = glm::distance(cursor, points_[joint]) - priority;
            distance < min_distance - 0.01 && projection_.sees(world_[joint].position)) {
            best = joint;
            min_distance = distance;
        }
    }
    return best;
}

int SkeletonOverlay::link_at(const Point& cursor) const {
    int best = no_joint;
    double min_distance = 10;
    for (int end = 0; end < skeleton_.size(); ++end) {
        const int parent = skeleton_[end].parent;
        if (has_link(end) && distance_to_line(cursor, points_[parent], points_[end]) < min_distance) {
            best = parent;
            min_distance = distance_to_line(cursor, points_[parent], points_[end]);
        }
    }
    return best;
}

void SkeletonOverlay::draw_flat_link(const Pen& pen, int end, ImU32 colour) const {
    const int start = skeleton_[end].parent;
    const Point along = points_[end] - points_[start];
    const Point side = glm::normalize(Point{-along.y, along.x});
    const double wide = std::clamp(0.11 * glm::length(along), 3.5, document_.shapes->parts.empty() ? 10.0 : 5.0);
    const Point shoulder = points_[start] + along * 0.16;
    const std::array outline{
        points_[start] + side * wide * 0.55, shoulder + side * wide, points_[end] + side * wide * 0.5,
        points_[end] - side * wide * 0.5,    shoulder - side * wide, points_[start] - side * wide * 0.55};
    pen.fill(outline, colour);
    pen.stroke(outline, ink::outline, 1.2, true);
}

void SkeletonOverlay::draw_solid_link(const Pen& pen, int end, ImU32 colour) const {
    const Transform& start = world_[skeleton_[end].parent];
    const Vec3 tip = world_[end].position;
    const Vec3 along = tip - start.position;
    const double point = 1 / projection_.points_per_unit(start.position);
    const double wide =
        std::clamp(0.13 * glm::length(along), 4 * point, (document_.shapes->parts.empty() ? 15 : 6) * point);
    const Vec3 first = start.orientation * ik::any_perpendicular(glm::conjugate(start.orientation) * along) * wide;
    const Vec3 second = glm::cross(glm::normalize(along), first);
    const Vec3 waist = start.position + 0.2 * along;
    const std::array ring{waist + first, waist + second, waist - first, waist - second};
    for (std::size_t face = 0; face < 8; ++face) {
        const Vec3& a = ring[face % 4];
        const Vec3& b = ring[(face + 1) % 4];
        const std::array corners = face < 4 ? std::array{a, b, tip} : std::array{b, a, start.position};
        const std::array flat{projection_.project(corners[0]), projection_.project(corners[1]),
                              projection_.project(corners[2])};
        const Point u = flat[1] - flat[0];
        const Point v = flat[2] - flat[0];
        if (u.x * v.y - u.y * v.x < -1) {
            const Vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
            pen.fill(flat, shaded(colour, 0.8 + 0.32 * glm::dot(projection_.in_view(normal), Vec3{-0.45, 0.7, 0.55})));
            for (std::size_t edge = 0; edge < 3; ++edge) {
                pen.line(flat[edge], flat[(edge + 1) % 3], faded(ink::outline, 0.3));
            }
        }
    }
}

Quat zero_orientation(const Document& document, const SkeletonOverlay& overlay, int joint) {
    const Joint& own = document.skeleton()[joint];
    return (own.parent == no_joint ? Rigid{}.orientation : overlay.frame(own.parent).orientation) *
           own.origin.orientation;
}

void SkeletonOverlay::draw_limits(const Pen& pen, int joint, bool selected) const {
    const Joint& own = skeleton_[joint];
    const Vec3 centre = world_[joint].position;
    const Quat zero = zero_orientation(document_, *this, joint);
    const double size = (selected ? 6.5 : 4.2) * radii_[joint] / projection_.points_per_unit(centre);
    const Vec3 bone = glm::conjugate(world_[joint].orientation) * (world_[ends_[joint]].position - centre);
    const auto fan = [&](const Vec3& axis, const Range& range, const Vec3& arm) {
        std::vector<Point> points{points_[joint]};
        for (int step = 0; step <= arc_steps; ++step) {
            const double angle = range.min + range.width() * step / arc_steps;
            points.push_back(projection_.project(centre + zero * (glm::angleAxis(angle, axis) * arm) * size));
        }
        pen.fill(points, faded(ink::limit, selected ? 0.24 : 0.13));
        pen.stroke(points, faded(ink::limit, selected ? 0.9 : 0.5), 1, true);
    };
    if (own.kind == JointKind::slider && std::isfinite(own.limits[0].width())) {
        const Vec3 axis = zero * own.axis * world_[joint].scale.x;
        const double value = document_.values[joint][0];
        pen.line(projection_.project(centre + axis * (own.limits[0].min - value)),
                 projection_.project(centre + axis * (own.limits[0].max - value)), faded(ink::limit, 0.6), 5);
    } else if (own.kind == JointKind::ball && own.cone) {
        fan(own.axis, {0, full_turn}, glm::angleAxis(own.cone->swing, ik::any_perpendicular(own.axis)) * own.axis);
    }
    const int count = own.kind == JointKind::hinge ? 1 : own.kind == JointKind::ball && !own.cone && selected ? 3 : 0;
    for (int slot = 0; slot < count; ++slot) {
        const Vec3 axis = count == 1 ? own.axis : ik::unit_axis(slot);
        const Vec3 arm = ik::across(bone, axis);
        if (const Range& range = own.limits[slot]; range.width() > 0 && range.width() < full_turn) {
            fan(axis, range,
                glm::length(arm) > 1e-6 * glm::length(bone) ? glm::normalize(arm) : ik::any_perpendicular(axis));
        }
    }
}

void SkeletonOverlay::draw_axis(const Pen& pen, int joint) const {
    const Vec3 centre = world_[joint].position;
    const Vec3 arm =
        world_[joint].orientation * skeleton_[joint].axis * (4.6 * radii_[joint] / projection_.points_per_unit(centre));
    const Point tip = projection_.project(centre + arm);
    if (glm::distance(tip, points_[joint]) > radii_[joint] + 2) { // Seen end on, it is the dot in the mark.
        const Point along = glm::normalize(tip - points_[joint]) * radii_[joint] * 1.1;
        const Point side = Point{-along.y, along.x} * 0.5;
        pen.line(projection_.project(centre - arm), tip, ink::axis, 2);
        pen.fill(std::array{tip + along, tip + side, tip - side}, ink::axis);
    }
}

void SkeletonOverlay::draw_mark(const Pen& pen, int joint, bool lit) const {
    const bool pinned = document_.pins.contains(joint);
    if (const int parent = skeleton_[joint].parent; !lit && !pinned && !is_effector(joint) && parent != no_joint &&
                                                    skeleton_[parent].kind == JointKind::free &&
                                                    world_[parent].position == world_[joint].position) {
        return; // It would hide the root.
    }
    if (lit) {
        pen.disc(points_[joint], radii_[joint] + 7, faded(ink::chosen, 0.35));
    }
    if (is_effector(joint) || pinned) {
        draw_effector_mark(pen, points_[joint], std::max(radii_[joint] * 1.15, 4.0), pinned);
    } else {
        draw_joint_mark(pen, points_[joint], radii_[joint], skeleton_[joint].kind);
    }
}

void SkeletonOverlay::draw(const Pen& pen, const Layers& layers, int selected, int hovered) const {
    std::vector<int> order;
    for (int joint = 0; joint < skeleton_.size(); ++joint) {
        if (projection_.sees(world_[joint].position)) {
            order.push_back(joint);
        }
    }
    const auto depth = [&](int end) {
        return projection_.depth(world_[end].position) +
               projection_.depth(world_[std::max(skeleton_[end].parent, 0)].position);
    };
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return depth(a) > depth(b); });
    for (const int joint : order) {
        if (layers.limits) {
            draw_limits(pen, joint, joint == selected);
        }
    }
    for (const int end : order) {
        const int owner = skeleton_[end].parent;
        const ImU32 plain = owner == selected ? ink::chosen : owner == hovered ? shaded(ink::link, 1.25) : ink::link;
        const ImU32 colour = tinted_.contains(owner) ? ink::path : plain;
        if (has_link(end) && projection_.flat()) {
            draw_flat_link(pen, end, colour);
        } else if (has_link(end)) {
            draw_solid_link(pen, end, colour);
        }
    }
    std::stable_partition(order.begin(), order.end(), [&](int joint) { return !is_effector(joint); });
    for (const int joint : order) {
        if (layers.axes && value_count(skeleton_[joint].kind) == 1) {
            draw_axis(pen, joint);
        }
        draw_mark(pen, joint, joint == selected || joint == hovered);
    }
    for (const int joint : order) {
        if (layers.names || joint == hovered) {
            pen.text(points_[joint] + Point{15, -9}, skeleton_[joint].name, ink::outline, {0, 0.5});
            pen.text(points_[joint] + Point{14, -10}, skeleton_[joint].name, ink::text, {0, 0.5});
        }
    }
}

void SkeletonOverlay::draw_ghost(const Pen& pen, Ghost kind) const {
    for (int end = 0; end < skeleton_.size(); ++end) {
        if (has_link(end)) {
            draw_ghost_link(pen, points_[skeleton_[end].parent], points_[end], radii_[end] * 0.65, kind);
        }
    }
}

} // namespace marionette::editor
