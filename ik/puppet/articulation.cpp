#include "ik/puppet/articulation.hpp"

#include "ik/skeleton/limits.hpp"
#include "ik/skeleton/rotation_vector.hpp"

#include <cmath>

namespace marionette::ik {
namespace {

using Kind = Articulation::Kind;

/// Swing and twist are singular at a half turn of swing, so no ball goes quite that far.
constexpr double widest_swing = 0.95 * half_turn;

/// The direction in which a swing grows. With no swing, any will do.
glm::dvec2 outward_of(const glm::dvec2& swing) {
    const double angle = glm::length(swing);
    return angle > 1e-9 ? swing / angle : glm::dvec2{1, 0};
}

glm::dvec2 sideways_of(const glm::dvec2& outward) {
    return {-outward.y, outward.x};
}

/// A cone's rotation, and the axes of its three degrees of freedom before that rotation.
Quat turn_in_cone(const Articulation::Link& link, const double* values, std::array<Vec3, 3>& axes) {
    const glm::dvec2 swing{values[0], values[1]};
    const glm::dvec2 outward = outward_of(swing);
    const double angle = glm::length(swing);
    const double sine = std::sin(angle / 2);
    const double cosine = std::cos(angle / 2);
    axes[0] = link.swing_axes[0] * outward.x + link.swing_axes[1] * outward.y;
    // The left Jacobian of SO(3), applied to a vector perpendicular to the swing.
    const Vec3 sideways = glm::cross(link.axis, axes[0]);
    axes[1] = angle > 1e-9 ? (cosine * sideways + sine * link.axis) * (2 * sine / angle) : sideways;
    const Quat swung{cosine, axes[0] * sine};
    axes[2] = swung * link.axis;
    return swung * glm::angleAxis(values[2], link.axis);
}

/// The same for Euler angles.
Quat turn_by_angles(const double* values, std::array<Vec3, 3>& axes) {
    const Quat outer = glm::angleAxis(values[2], unit_axis(2)) * glm::angleAxis(values[1], unit_axis(1));
    axes = {outer * unit_axis(0), outer * unit_axis(1), unit_axis(2)};
    return outer * glm::angleAxis(values[0], unit_axis(0));
}

} // namespace

Articulation::Articulation(const Skeleton& skeleton, std::span<const Transform> pose, const Transform& base,
                           std::span<const int> locked)
    : ranges_(base_freedoms), start_{base, std::vector<double>(base_freedoms), Pose(pose.size()), Pose(pose.size()),
                                     std::vector<std::array<Vec3, 3>>(pose.size())} {
    std::vector<Vec3> bones(pose.size(), Vec3(0));
    std::vector<bool> moves(pose.size(), true);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        if (const int parent = skeleton[joint].parent; parent != no_joint) {
            bones[parent] += pose[joint].position;
        }
    }
    for (const int joint : locked) {
        moves[joint] = false;
    }
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        links_.push_back({.parent = skeleton[joint].parent, .origin = pose[joint]});
        if (moves[joint] && !skeleton[joint].mimic) {
            add_link(skeleton[joint], pose[joint], bones[joint]);
        }
    }
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        if (joint.mimic && links_[joint.mimic->source].count == 1) {
            links_[index] = {.parent = joint.parent,
                             .kind = joint.kind == JointKind::slider ? Kind::slider : Kind::hinge,
                             .first = links_[joint.mimic->source].first,
                             .count = 1,
                             .origin = {joint.origin.position, joint.origin.orientation, pose[index].scale},
                             .axis = joint.axis,
                             .gearing = *joint.mimic};
        }
    }
    update_frames(start_);
}

void Articulation::add_link(const Joint& joint, const Transform& local, const Vec3& bone) {
    Link& link = links_.back();
    link.first = freedoms();
    link.axis = joint.axis;
    const auto add = [&](const Range& range, double value) {
        ranges_.push_back(range);
        start_.values.push_back(value);
        ++link.count;
    };
    const auto add_cone = [&](const Cone& cone) {
        link.kind = Kind::cone;
        link.swing_axes[0] = any_perpendicular(link.axis);
        link.swing_axes[1] = glm::cross(link.axis, link.swing_axes[0]);
        const SwingTwist parts =
            nearest_in_cone(cone, link.axis, glm::conjugate(link.origin.orientation) * local.orientation);
        add({.max = cone.swing}, glm::dot(parts.swing, link.swing_axes[0]));
        add({}, glm::dot(parts.swing, link.swing_axes[1]));
        add(cone.twist, parts.twist);
    };
    if (joint.kind == JointKind::fixed) {
        return;
    }
    if (turns_freely(joint)) {
        link.axis = glm::length(bone) > 0 ? glm::normalize(bone) : joint.axis;
        add_cone({widest_swing});
        return;
    }
    link.origin.orientation = joint.origin.orientation;
    if (joint.kind == JointKind::ball && joint.cone) {
        add_cone({std::min(joint.cone->swing, widest_swing), joint.cone->twist});
        return;
    }
    link.kind = joint.kind == JointKind::ball    ? Kind::euler
                : joint.kind == JointKind::hinge ? Kind::hinge
                                                 : Kind::slider;
    link.origin.position = link.kind == Kind::slider ? joint.origin.position : local.position;
    const JointValues values = values_of(joint, local);
    for (int slot = 0; slot < value_count(joint.kind); ++slot) {
        add(joint.limits[slot], values[slot]);
    }
}

void Articulation::measure(const Configuration& at, const Configuration& reference, std::span<Range> room,
                           std::span<double> offsets) const {
    for (int index = 0; index < freedoms(); ++index) {
        room[index] = {ranges_[index].min - at.values[index], ranges_[index].max - at.values[index]};
        offsets[index] = at.values[index] - reference.values[index];
    }
    const Vec3 turned = rotation_vector(at.base.orientation * glm::conjugate(reference.base.orientation));
    for (int axis = 0; axis < 3; ++axis) {
        offsets[3 + axis] = turned[axis];
    }
    for (const Link& link : links_) {
        if (link.kind == Kind::cone) {
            const glm::dvec2 swing{at.values[link.first], at.values[link.first + 1]};
            const glm::dvec2 offset{offsets[link.first], offsets[link.first + 1]};
            const glm::dvec2 outward = outward_of(swing);
            const double widest = ranges_[link.first].max;
            const double angle = std::min(glm::length(swing), widest);
            room[link.first] = {-widest - angle, widest - angle};
            room[link.first + 1] = {-widest, widest};
            offsets[link.first] = glm::dot(offset, outward);
            offsets[link.first + 1] = glm::dot(offset, sideways_of(outward));
        }
    }
}

void Articulation::advance(Configuration& moved, std::span<const double> step, const Vec3& pivot) const {
    const Quat turn = rotation_by({step[3], step[4], step[5]});
    moved.base.position += Vec3{step[0], step[1], step[2]};
    if (turn != Quat{1, 0, 0, 0}) {
        const Vec3 centre = pivot + Vec3{step[0], step[1], step[2]};
        moved.base.position = centre + turn * (moved.base.position - centre);
        moved.base.orientation = glm::normalize(turn * moved.base.orientation);
    }
    for (const Link& link : links_) {
        int next = link.first;
        if (link.kind == Kind::cone) {
            glm::dvec2 swing{moved.values[next], moved.values[next + 1]};
            const glm::dvec2 outward = outward_of(swing);
            swing += outward * step[next] + sideways_of(outward) * step[next + 1];
            if (const double angle = glm::length(swing); angle > ranges_[next].max) {
                swing *= ranges_[next].max / angle;
            }
            moved.values[next++] = swing.x;
            moved.values[next++] = swing.y;
        }
        for (; link.gearing.source == no_joint && next < link.first + link.count; ++next) {
            moved.values[next] = ranges_[next].clamp(moved.values[next] + step[next]);
        }
    }
    update_frames(moved);
}

void Articulation::update_frames(Configuration& moved) const {
    for (std::size_t joint = 0; joint < links_.size(); ++joint) {
        const Link& link = links_[joint];
        const Transform& above = link.parent == no_joint ? moved.base : moved.frames[link.parent];
        const double* values = moved.values.data() + link.first;
        std::array<Vec3, 3>& axes = moved.axes[joint];
        Transform local = link.origin;
        axes[0] = link.axis * link.gearing.multiplier;
        if (link.kind == Kind::hinge) {
            local.orientation *= glm::angleAxis(link.gearing.follow(*values), link.axis);
        } else if (link.kind == Kind::slider) {
            local.position += local.orientation * (link.axis * link.gearing.follow(*values));
        } else if (link.kind != Kind::rigid) {
            local.orientation *=
                link.kind == Kind::cone ? turn_in_cone(link, values, axes) : turn_by_angles(values, axes);
        }
        moved.pose[joint] = local;

        // Below a mirror, a rotation is seen reflected. Its axis is a pseudovector, hence the product of the signs.
        Vec3 mirror = 1.0 - 2.0 * Vec3(glm::lessThan(above.scale, Vec3(0)));
        mirror *= mirror.x * mirror.y * mirror.z;
        const Quat& turn = local.orientation;
        local.orientation = {turn.w, Vec3{turn.x, turn.y, turn.z} * mirror};
        moved.frames[joint] = above * local;
        const Vec3 stretch = link.kind == Kind::slider ? above.scale : mirror;
        for (int slot = 0; slot < link.count; ++slot) {
            axes[slot] = above.orientation * (stretch * (link.origin.orientation * axes[slot]));
        }
    }
}

} // namespace marionette::ik
