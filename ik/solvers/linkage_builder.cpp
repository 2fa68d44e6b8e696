#include "ik/solvers/linkage_builder.hpp"

#include "ik/skeleton/rotation.hpp"

#include <cmath>
#include <utility>

namespace marionette::ik {
namespace {

constexpr double farthest_target = 1e5; // In chain lengths. Beyond this, rounding would hide a step's progress.

/// Both ends of a two-turn range give the same quaternion, so such a hinge stops just short of them.
Range usable_range(const Joint& joint) {
    constexpr double margin_rad = 1e-9;
    const Range& range = joint.limits[0];
    const bool two_turns = joint.kind == JointKind::hinge && std::abs(range.width() - 2 * full_turn) < margin_rad;
    return two_turns ? Range{range.min + margin_rad, range.max - margin_rad} : range;
}

/// Sets each link's span. Returns the longest, or failing that another positive length to normalise by.
double measure_spans(Linkage& linkage) {
    for (const Effector& effector : linkage.effectors) {
        if (effector.link != no_link) {
            double& span = linkage.links[effector.link].span;
            span = std::max(span, glm::length(effector.offset.position));
        }
    }
    double longest = 0;
    for (int index = linkage.size() - 1; index >= 0; --index) {
        MovingLink& link = linkage.links[index];
        if (link.motion == Motion::slider) {
            const double travel = std::max(std::abs(link.range.min), std::abs(link.range.max));
            link.span += std::isfinite(travel) ? travel * glm::length(link.axis) : 0;
        }
        longest = std::max(longest, link.span);
        if (link.parent != no_link) {
            double& span = linkage.links[link.parent].span;
            span = std::max(span, link.span + glm::length(link.offset.position));
        }
    }
    if (longest == 0) {
        for (const Effector& effector : linkage.effectors) {
            longest = std::max(longest, glm::length(effector.target.position));
        }
    }
    return longest > 0 ? longest : 1;
}

void rescale(Linkage& linkage) {
    for (int index = 0; index < linkage.size(); ++index) {
        MovingLink& link = linkage.links[index];
        link.offset.position /= linkage.unit;
        link.span /= linkage.unit;
        if (link.motion == Motion::slider) {
            link.range = {link.range.min / linkage.unit, link.range.max / linkage.unit};
            link.mimic_map.multiplier /= linkage.unit;
            link.mimic_map.offset /= linkage.unit;
            linkage.states[index].value /= linkage.unit;
        }
    }
    for (Effector& effector : linkage.effectors) {
        effector.offset.position /= linkage.unit;
        effector.target.position /= linkage.unit;
    }
}

/// Sets the lower bound on the position error, by the triangle inequality, and pulls a very distant target in.
void find_min_distance(const Linkage& linkage, Effector& effector) {
    Vec3 root = effector.offset.position;
    double length = 0;
    double longest_bone = 0;
    for (int index = effector.link; index != no_link; index = linkage.links[index].parent) {
        const MovingLink& link = linkage.links[index];
        length += glm::length(root);
        longest_bone = std::max(longest_bone, glm::length(root));
        if (link.motion == Motion::slider) {
            length += std::max(std::abs(link.range.min), std::abs(link.range.max)) * glm::length(link.axis);
        }
        root = link.offset.position;
    }
    if (effector.position_weight == 0 || !std::isfinite(length)) {
        return;
    }
    double distance = glm::distance(root, effector.target.position);
    if (distance > farthest_target) {
        effector.target.position = root + (effector.target.position - root) * (farthest_target / distance);
        distance = farthest_target;
    }
    effector.min_distance = std::max({0.0, distance - length, 2 * longest_bone - length - distance});
}

void read_preferred(std::span<const Transform> preferred, std::span<const Transform> pose, Linkage& linkage) {
    linkage.preferred.clear();
    for (int index = 0; !preferred.empty() && index < linkage.size(); ++index) {
        const MovingLink& link = linkage.links[index];
        const int source = link.mimic_map.source == no_joint ? link.joint : link.mimic_map.source;
        const Joint& joint = linkage.skeleton[source];
        const Transform& local = preferred[source];
        const JointValues now = values_of(joint, pose[source]);
        double value = values_of(joint, local, now)[link.slot];
        value -= joint.kind == JointKind::free ? now[link.slot] : 0; // A free joint's sliders start at zero.
        if (link.mimic_map.source != no_joint) {
            value = link.mimic_map.follow(value);
        } else if (link.motion == Motion::slider) {
            value /= linkage.unit;
        }
        linkage.preferred.push_back(
            {value, glm::conjugate(joint.origin.orientation) * glm::normalize(local.orientation)});
    }
}

} // namespace

LinkageBuilder::LinkageBuilder(const Skeleton& skeleton)
    : skeleton_(skeleton), roles_(skeleton.joints().size()), next_effector_(JointValues{}.size() * roles_.size()),
      source_ranges_(roles_.size()) {
    for (const Joint& joint : skeleton.joints()) {
        if (!joint.mimic) {
            continue;
        }
        const Joint& source = skeleton[joint.mimic->source];
        std::optional<Range>& range = source_ranges_[joint.mimic->source];
        range = range.value_or(usable_range(source));
        // A pose cannot store whole turns of a continuous hinge, but this mimic depends on them: allow one turn.
        const bool counts_turns = joint.kind == JointKind::slider || std::fmod(joint.mimic->multiplier, 1) != 0;
        if (counts_turns && source.kind == JointKind::hinge && range->width() > 2 * full_turn) {
            constexpr double reach = half_turn - 1e-9;
            range = Range{range->clamp(source.rest[0] - reach), range->clamp(source.rest[0] + reach)};
        }
    }
}

void LinkageBuilder::build(const Problem& problem, std::span<const Transform> pose, Linkage& linkage) {
    assign_roles(problem);
    linkage.links.clear();
    linkage.states.clear();
    linkage.depth = 0;
    for (int index = 0; index < skeleton_.size(); ++index) {
        if (roles_[index].shifts_effector || roles_[index].turns_effector) {
            add_links(index, pose, linkage);
        }
    }
    add_effectors(problem, linkage);

    linkage.unit = measure_spans(linkage);
    linkage.position_tolerance = problem.tolerance ? *problem.tolerance / linkage.unit : default_tolerance;
    linkage.angle_tolerance = problem.tolerance.value_or(default_tolerance);
    rescale(linkage);
    for (Effector& effector : linkage.effectors) {
        find_min_distance(linkage, effector);
    }
    read_preferred(problem.preferred, pose, linkage);
    linkage.start = linkage.states;
    linkage.frames.resize(linkage.links.size());
    linkage.update_all();
}

void LinkageBuilder::assign_roles(const Problem& problem) {
    for (int index = 0; index < skeleton_.size(); ++index) {
        const int parent = skeleton_[index].parent;
        roles_[index] = {.below_base = parent == no_joint ? problem.base == no_joint : roles_[parent].below_base};
        roles_[index].below_base |= index == problem.base;
    }
    for (const int index : problem.locked) {
        roles_[index].locked = true;
        if (const std::optional<Mimic>& mimic = skeleton_[index].mimic) {
            roles_[mimic->source].locked = true;
        }
    }
    for (const Goal& goal : problem.goals) {
        roles_[goal.effector].shifts_effector |= goal.weight > 0 && goal.position;
        roles_[goal.effector].turns_effector |= goal.weight > 0 && goal.orientation;
    }
    for (int index = skeleton_.size() - 1; index >= 0; --index) {
        if (const int parent = skeleton_[index].parent; parent != no_joint) {
            roles_[parent].shifts_effector |= roles_[index].shifts_effector;
            roles_[parent].turns_effector |= roles_[index].shifts_effector || roles_[index].turns_effector;
        }
    }
}

void LinkageBuilder::add_links(int index, std::span<const Transform> pose, Linkage& linkage) {
    const Joint& joint = skeleton_[index];
    const Transform& local = pose[index];
    const Role above = joint.parent == no_joint ? Role{} : roles_[joint.parent];
    Role& role = roles_[index];
    role.link = above.link;
    role.depth = above.depth;
    role.in_link = above.in_link * local;
    const Mimic mimic_map = joint.mimic.value_or(Mimic{.source = index});
    Role& source = roles_[mimic_map.source];
    if (!role.below_base || !source.below_base || source.locked || mimic_map.multiplier == 0 ||
        joint.kind == JointKind::fixed) {
        return;
    }
    const std::optional<Range>& source_range = source_ranges_[mimic_map.source];
    Range own_range = usable_range(joint);
    if (source_range) {
        const double from = mimic_map.follow(source_range->min);
        const double to = mimic_map.follow(source_range->max);
        own_range = {std::min(from, to), std::max(from, to)};
    }
    const auto own_value = [&] {
        return mimic_map.follow(values_of(skeleton_[mimic_map.source], pose[mimic_map.source])[0]);
    };

    // The fixed transform from the previous link to the next one to be added.
    Rigid pending{role.in_link.position, above.in_link.orientation * joint.origin.orientation};
    const auto add = [&](MovingLink link, const LinkState& state) {
        link.parent = std::exchange(role.link, linkage.size());
        link.joint = index;
        link.offset = std::exchange(pending, {});
        if (source_range) {
            link.mimic_map = mimic_map;
            link.leader = source.last_coupled == no_link ? role.link : linkage.links[source.last_coupled].leader;
            if (const int previous = std::exchange(source.last_coupled, role.link); previous != no_link) {
                linkage.links[previous].next_coupled = role.link;
            }
        }
        linkage.links.push_back(link);
        linkage.states.push_back(state);
        role.depth = above.depth + 1;
    };
    const auto add_slider = [&](int slot, const Vec3& own_axis, const Range& range, double value) {
        const Quat& origin = joint.origin.orientation;
        const Vec3 axis = glm::conjugate(origin) * (above.in_link.scale * (origin * own_axis));
        if (role.shifts_effector && range.width() > 0 && glm::length(axis) > 0) {
            pending.position -= pending.orientation * (axis * value);
            add({.motion = Motion::slider, .slot = slot, .axis = axis, .range = range}, {.value = value});
        }
    };
    const auto add_hinge = [&](int slot, const Vec3& axis, const Range& range, double value) {
        const Quat rotation = glm::angleAxis(value, axis);
        if (range.width() > 0) {
            add({.motion = Motion::hinge, .slot = slot, .axis = axis, .range = range}, {value, rotation});
        } else {
            pending.orientation *= rotation;
        }
    };

    if (joint.kind == JointKind::slider) {
        add_slider(0, joint.axis, own_range, own_value());
    }
    for (int slot = 0; joint.kind == JointKind::free && slot < 3; ++slot) {
        add_slider(slot, unit_axis(slot), {}, 0);
    }
    const Quat rotation = glm::conjugate(joint.origin.orientation) * local.orientation;
    if (joint.kind == JointKind::slider || !role.turns_effector) {
        pending.orientation *= rotation;
    } else if (joint.kind == JointKind::hinge) {
        add_hinge(0, joint.axis, own_range, own_value());
    } else if (turns_freely(joint)) {
        add({.motion = Motion::ball}, {.rotation = rotation});
    } else if (joint.cone) {
        add({.motion = Motion::ball, .axis = joint.axis, .cone = &*joint.cone}, {.rotation = rotation});
    } else {
        const JointValues values = values_of(joint, local);
        for (int slot = 2; slot >= 0; --slot) {
            const Range& range = joint.limits[slot];
            add_hinge(slot, unit_axis(slot), range.width() < full_turn ? range : Range{}, values[slot]);
        }
    }
    role.in_link = {pending.position, pending.orientation, role.in_link.scale};
    linkage.depth = std::max(linkage.depth, role.depth);
}

void LinkageBuilder::add_effectors(const Problem& problem, Linkage& linkage) {
    std::vector<MovingLink>& links = linkage.links;
    double max_weight = 0;
    std::size_t count = 0;
    for (const Goal& goal : problem.goals) {
        max_weight = std::max(max_weight, goal.weight);
        count += goal.weight > 0 ? 1 : 0;
        if (const int link = roles_[goal.effector].link; goal.weight > 0 && link != no_link) {
            ++links[link].effector_count;
        }
    }
    for (int index = linkage.size() - 1; index >= 0; --index) {
        if (links[index].parent != no_link) {
            links[links[index].parent].effector_count += links[index].effector_count;
        }
    }

    // Each link gets a contiguous part of its parent's range of end effectors.
    int next_at_top = 0;
    const auto next_index = [&](int link) -> int& { return link == no_link ? next_at_top : next_effector_[link]; };
    for (int index = 0; index < linkage.size(); ++index) {
        int& next = next_index(links[index].parent);
        links[index].first_effector = next_effector_[index] = next;
        next += links[index].effector_count;
    }
    linkage.effectors.resize(count);
    for (const Goal& goal : problem.goals) {
        if (goal.weight == 0) {
            continue;
        }
        const Role& role = roles_[goal.effector];
        const double weight = goal.weight / max_weight;
        linkage.effectors[next_index(role.link)++] = {
            .link = role.link,
            .offset = role.in_link.rigid(),
            .target = {goal.position.value_or(Vec3{0}), glm::normalize(goal.orientation.value_or(Quat{1, 0, 0, 0}))},
            .position_weight = goal.position ? weight : 0,
            .orientation_weight = goal.orientation ? weight * orientation_scale * orientation_scale : 0,
            .pole = goal.pole.value_or(Vec3{0})};
    }
}

} // namespace marionette::ik
