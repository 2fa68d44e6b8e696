#include "ik/solvers/reach.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::ik {
namespace {

bool is_locked_by_limits(const Joint& joint) {
    if (joint.kind == JointKind::fixed || joint.kind == JointKind::free || joint.cone) {
        return false;
    }
    return std::all_of(joint.limits.begin(), joint.limits.begin() + value_count(joint.kind),
                       [](const Range& range) { return range.width() == 0; });
}

/// Calls `visit` with each joint that is not fixed, from the end effector up to the base.
template <typename Visit>
void for_each_moving_joint(const Skeleton& skeleton, const Problem& problem, const Goal& goal, Visit visit) {
    for (int index = goal.effector; index != no_joint && index >= problem.base; index = skeleton[index].parent) {
        if (skeleton[index].kind != JointKind::fixed) {
            visit(index);
        }
    }
}

/// A lower bound on the position error, by the triangle inequality, if every joint could turn.
double least_error(const Skeleton& skeleton, const Problem& problem, const Goal& goal,
                   std::span<const Transform> world) {
    Vec3 root = world[goal.effector].position;
    double length = 0;
    double longest_bone = 0;
    bool is_unbounded = false;
    for_each_moving_joint(skeleton, problem, goal, [&](int index) {
        const Joint& joint = skeleton[index];
        const double bone = glm::distance(world[index].position, root);
        length += bone;
        longest_bone = std::max(longest_bone, bone);
        root = world[index].position;
        is_unbounded = is_unbounded || joint.kind == JointKind::free;
        if (joint.kind == JointKind::slider) {
            const Transform parent = joint.parent == no_joint ? Transform{} : world[joint.parent];
            const double scale = glm::length(parent.scale * (joint.origin.orientation * joint.axis));
            length += scale * std::max(std::abs(joint.limits[0].min), std::abs(joint.limits[0].max));
            root = (parent * joint.origin).position;
        }
    });
    const double distance = glm::distance(root, goal.position.value_or(root));
    return is_unbounded ? 0 : std::max({0.0, distance - length, 2 * longest_bone - length - distance});
}

} // namespace

bool is_wholly_locked(const Skeleton& skeleton) {
    return std::ranges::any_of(skeleton.joints(), is_locked_by_limits) &&
           std::ranges::all_of(skeleton.joints(), [](const Joint& joint) {
               return joint.kind == JointKind::fixed || joint.mimic || is_locked_by_limits(joint);
           });
}

bool is_wholly_locked(const Skeleton& skeleton, const Problem& problem, const Goal& goal) {
    bool has_joints = false;
    bool all_are_locked = true;
    for_each_moving_joint(skeleton, problem, goal, [&](int index) {
        const std::optional<Mimic>& mimic = skeleton[index].mimic;
        const int source = mimic ? mimic->source : index;
        const auto locks_it = [&](int locked) { return locked == index || locked == source; };
        has_joints = true;
        all_are_locked =
            all_are_locked && (is_locked_by_limits(skeleton[source]) || std::ranges::any_of(problem.locked, locks_it));
    });
    return has_joints && all_are_locked;
}

bool is_in_reach_but_for_locks(const Skeleton& skeleton, const Problem& problem, std::span<const Transform> world,
                               double tolerance) {
    bool has_lock = !problem.locked.empty();
    for (const Goal& goal : problem.goals) {
        for_each_moving_joint(skeleton, problem, goal,
                              [&](int index) { has_lock = has_lock || is_locked_by_limits(skeleton[index]); });
    }
    return has_lock && std::ranges::all_of(problem.goals, [&](const Goal& goal) {
               return goal.weight == 0 || !goal.position || least_error(skeleton, problem, goal, world) <= tolerance;
           });
}

Solution measure_errors(std::span<const Goal> goals, std::span<const Transform> world) {
    Solution solution;
    for (const Goal& goal : goals) {
        const Transform& effector = world[goal.effector];
        if (goal.weight > 0 && goal.position) {
            solution.position_error =
                std::max(solution.position_error, glm::distance(effector.position, *goal.position));
        }
        if (goal.weight > 0 && goal.orientation) {
            solution.angle_error =
                std::max(solution.angle_error, angle_between(effector.orientation, *goal.orientation));
        }
    }
    return solution;
}

} // namespace marionette::ik
