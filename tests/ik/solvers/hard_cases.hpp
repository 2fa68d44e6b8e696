// Seeded families of the solvers' worst cases, for the tests and the benchmark.
#pragma once

#include "tests/ik/rigs.hpp"

namespace marionette {

/// Balls whose axes are each locked, unlimited or limited off-centre, with a fixed tip on every leaf. `branching` is
/// the chance that a joint starts a new limb.
inline Skeleton limited_balls(Random& random, int count, double branching) {
    Skeleton skeleton;
    std::vector<bool> is_leaf(count, true);
    for (int index = 0; index < count; ++index) {
        const bool branches = index > 0 && random.between(0, 1) < branching;
        Joint joint{.parent = branches ? static_cast<int>(random.between(0, index)) : index - 1,
                    .kind = JointKind::ball};
        joint.origin.position = random.direction();
        joint.origin.position *= random.between(0.1, 0.5);
        for (Range& range : joint.limits) {
            const double choice = random.between(0, 1);
            const double middle = random.between(-1, 1) * (choice > 0.85 ? 4 : 1);
            const double half_width = random.between(0.1, 2.4);
            range = choice < 0.25  ? locked_axis
                    : choice < 0.5 ? Range{}
                                   : Range{middle - half_width, middle + half_width};
        }
        if (index > 0) {
            is_leaf[joint.parent] = false;
        }
        skeleton.add(joint);
    }
    for (int index = 0; index < count; ++index) {
        if (is_leaf[index]) {
            skeleton.add({.parent = index, .origin = {.position = random.direction() * 0.15}});
        }
    }
    return skeleton;
}

/// Up to four tips of `limited_balls`.
inline std::vector<int> tips_of(const Skeleton& skeleton) {
    std::vector<int> tips;
    for (int index = 0; index < skeleton.size() && tips.size() < 4; ++index) {
        if (skeleton[index].kind == JointKind::fixed) {
            tips.push_back(index);
        }
    }
    return tips;
}

/// The goals that `pose` meets.
inline std::vector<Goal> goals_met_by(const Skeleton& skeleton, Pose pose, std::span<const int> effectors,
                                      bool with_orientation) {
    follow_mimics(skeleton, pose);
    const std::vector<Transform> world = in_world(skeleton, pose);
    std::vector<Goal> goals;
    for (const int effector : effectors) {
        goals.push_back({.effector = effector,
                         .position = world[effector].position,
                         .orientation = with_orientation ? std::optional(world[effector].orientation) : std::nullopt});
    }
    return goals;
}

/// A pose with each angle up to `excess_rad` past its limits. The bones reach its targets, though the limits may not.
inline Pose pose_past_limits(Random& random, const Skeleton& skeleton, double excess_rad) {
    Pose pose;
    for (const Joint& joint : skeleton.joints()) {
        JointValues values = random.values(joint);
        for (int slot = 0; joint.kind != JointKind::slider && slot < value_count(joint.kind); ++slot) {
            values[slot] += random.between(-excess_rad, excess_rad);
        }
        pose.push_back(local_transform(joint, values));
    }
    return pose;
}

/// The largest step of any joint between two poses: of a value, or for a ball with no ranges, of its rotation. `values`
/// holds those of `from`, and is updated.
inline double largest_step(const Skeleton& skeleton, const Pose& from, const Pose& to,
                           std::vector<JointValues>& values) {
    double largest = 0;
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        const JointValues before = std::exchange(values[index], values_of(joint, to[index], values[index]));
        if (joint.cone || turns_freely(joint)) {
            largest = std::max(largest, angle_between(from[index].orientation, to[index].orientation));
            continue;
        }
        for (int slot = 0; slot < value_count(joint.kind); ++slot) {
            largest = std::max(largest, std::abs(values[index][slot] - before[slot]));
        }
    }
    return largest;
}

inline std::vector<JointValues> all_values(const Skeleton& skeleton, const Pose& pose) {
    std::vector<JointValues> values(pose.size());
    std::ranges::transform(skeleton.joints(), pose, values.begin(),
                           [](const Joint& joint, const Transform& local) { return values_of(joint, local); });
    return values;
}

/// Every value swings back and forth between two random ones within its limits, at up to 0.03 rad in a frame.
inline std::vector<Pose> smooth_motion(Random& random, const Skeleton& skeleton, int frames) {
    std::vector<Pose> poses(frames);
    for (const Joint& joint : skeleton.joints()) {
        const JointValues from = random.values(joint);
        const JointValues to = random.values(joint);
        double swing = 2;
        for (int slot = 0; slot < value_count(joint.kind); ++slot) {
            swing = std::max(swing, std::abs(to[slot] - from[slot]));
        }
        const double rate = random.between(0.03, 0.06) / swing;
        const double phase = random.between(0, full_turn);
        for (int frame = 0; frame < frames; ++frame) {
            JointValues values{};
            for (int slot = 0; slot < value_count(joint.kind); ++slot) {
                values[slot] = std::lerp(from[slot], to[slot], (1 + std::sin(phase + slot + rate * frame)) / 2);
            }
            poses[frame].push_back(local_transform(joint, clamp_to_limits(joint, values)));
        }
    }
    return poses;
}

} // namespace marionette
