#pragma once

#include <marionette/solver.hpp>

#include <cmath>
#include <random>
#include <utility>

namespace marionette {

/// Random numbers that are identical with every standard library.
class Random {
public:
    explicit Random(unsigned seed = 1) : engine_(seed) {}

    double between(double min, double max) { return min + (max - min) * std::ldexp(engine_(), -32); }
    Vec3 direction() {
        const double height = between(-1, 1);
        const double angle = between(0, full_turn);
        const double radius = std::sqrt(1 - height * height);
        return {radius * std::cos(angle), radius * std::sin(angle), height};
    }
    Quat rotation() {
        const Vec3 axis = direction();
        return glm::angleAxis(between(0, full_turn), axis);
    }
    JointValues values(const Joint& joint) {
        JointValues result{};
        for (int slot = 0; slot < value_count(joint.kind); ++slot) {
            const Range& range = joint.limits[slot % 3];
            result[slot] = std::isfinite(range.width()) ? between(range.min, range.max) : between(-3, 3);
        }
        return clamp_to_limits(joint, result);
    }
    Pose pose(const Skeleton& skeleton) {
        Pose result;
        for (const Joint& joint : skeleton.joints()) {
            result.push_back(local_transform(joint, values(joint)));
        }
        return result;
    }
    /// Every kind of joint and limit, on a branched tree.
    Skeleton tree(int count) {
        Skeleton skeleton;
        for (int index = 0; index < count; ++index) {
            Joint joint{.parent = index == 0 ? no_joint : std::max(0, index - 1 - static_cast<int>(between(0, 2))),
                        .kind = static_cast<JointKind>(between(0, 4.6)),
                        .origin = {direction() * 0.2, rotation(), Vec3{between(0.8, 1.2)}},
                        .axis = direction()};
            for (Range& range : joint.limits) {
                const double min = between(-2, 1) * (joint.kind == JointKind::slider ? 0.1 : 1);
                range = {min, min + between(0, 3) * (joint.kind == JointKind::slider ? 0.1 : 1)};
            }
            if (joint.kind == JointKind::free && index > 0) {
                joint.kind = JointKind::ball;
                joint.cone = Cone{between(0.3, 2), {-0.5, 1}};
            }
            skeleton.add(joint);
        }
        return skeleton;
    }

private:
    std::mt19937 engine_;
};

inline constexpr Range locked_axis{0, 0};

inline Joint ball(const EulerRanges& limits = {}) {
    return {.kind = JointKind::ball, .limits = limits};
}

inline Joint hinge(const Vec3& axis, const Range& range = {}) {
    return {.kind = JointKind::hinge, .axis = axis, .limits = {range}};
}

/// Joints up the Y axis from the origin, each with a bone of that length after it, and a fixed tip.
inline Skeleton chain(const std::vector<std::pair<Joint, double>>& bones) {
    Skeleton skeleton;
    double previous_length = 0;
    for (auto [joint, length] : bones) {
        joint.parent = skeleton.size() - 1;
        joint.origin.position.y = std::exchange(previous_length, length);
        skeleton.add(joint);
    }
    skeleton.add({.parent = skeleton.size() - 1, .origin = {.position = {0, previous_length, 0}}});
    return skeleton;
}

inline Skeleton even_chain(const Joint& joint, int count, double length = 1) {
    return chain(std::vector(count, std::pair{joint, length / count}));
}

inline Skeleton arm(const Joint& shoulder = ball(), const Joint& elbow = ball()) {
    return chain({{shoulder, 0.30}, {elbow, 0.25}});
}

inline std::vector<Transform> in_world(const Skeleton& skeleton, const Pose& pose) {
    std::vector<Transform> world(pose.size());
    forward_kinematics(skeleton, pose, world);
    return world;
}

/// The largest rotation of any joint, in radians.
inline double largest_turn(const Pose& from, const Pose& to) {
    double largest = 0;
    for (std::size_t index = 0; index < from.size(); ++index) {
        largest = std::max(largest, angle_between(from[index].orientation, to[index].orientation));
    }
    return largest;
}

/// Whether every joint's transform is one that values within its limits can give.
inline bool within_limits(const Skeleton& skeleton, const Pose& pose) {
    constexpr double rounding = 1e-9;
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        const Transform again = local_transform(joint, clamp_to_limits(joint, values_of(joint, pose[index])));
        const bool same = angle_between(again.orientation, pose[index].orientation) < rounding &&
                          glm::distance(again.position, pose[index].position) < rounding;
        if (!same) {
            return false;
        }
    }
    return true;
}

/// A skeleton with a pose and a solver. A goal with no effector is for the last joint.
struct Rig {
    explicit Rig(const Skeleton& own, SolverKind kind = SolverKind::ccd, SolveMode mode = SolveMode::follow)
        : skeleton(own), solver(own), pose(rest_pose(own)), problem{.solver = kind, .mode = mode} {}

    Solution solve(Goal goal) {
        goal.effector = goal.effector == no_joint ? skeleton.size() - 1 : goal.effector;
        return solve_all({&goal, 1});
    }
    Solution solve_all(std::span<const Goal> goals) {
        Problem whole = problem;
        whole.goals = goals;
        return solver.solve(whole, pose);
    }
    /// Solves from the rest pose. True if the tip ends within `tolerance` of the target, and all limits hold.
    bool reaches(const Vec3& target, double tolerance) {
        pose = rest_pose(skeleton);
        solve({.position = target});
        return glm::distance(tip(), target) <= tolerance && within_limits(skeleton, pose);
    }
    [[nodiscard]] Transform world(int joint) const { return in_world(skeleton, pose)[joint]; }
    [[nodiscard]] Vec3 tip() const { return world(skeleton.size() - 1).position; }
    [[nodiscard]] double value(int joint) const { return values_of(skeleton[joint], pose[joint])[0]; }

    Skeleton skeleton;
    Solver solver;
    Pose pose;
    Problem problem;
};

} // namespace marionette
