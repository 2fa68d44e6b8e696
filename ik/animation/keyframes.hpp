#pragma once

#include "ik/skeleton/skeleton.hpp"

#include <memory>

namespace marionette {

/// The Bezier handles of one joint at one key. They lie in a line, so that the motion has no corner there.
struct Handles {
    static constexpr double even_reach = 1.0 / 3;
    static constexpr Range reaches{0.02, 0.9};

    JointValues slope{};        ///< Of each value, for each frame.
    double before = even_reach; ///< How far back the handle reaches, as a share of the time to the last key.
    double after = even_reach;

    bool operator==(const Handles&) const = default;
};

struct KeyPose {
    std::vector<JointValues> values; ///< For every joint, within its limits.
    std::map<int, Handles> handles;  ///< By joint. The others' are automatic, and never overshoot.
};

struct Keyframe {
    int frame = 0;
    std::shared_ptr<const KeyPose> pose; ///< Shared, so that a copy of a long clip is cheap.
};

/// Poses at whole frames, joined by cubic Bezier curves. It holds its end poses outside them.
///
/// A hinge or slider follows a curve of its value. A ball goes the short way with a continuous angular velocity: by a
/// curve of its rotation vector, or if it has Euler ranges, by curves of those three angles. Limits always hold.
struct Keyframes {
    static constexpr int last_frame = 1'000'000;
    static constexpr Range rates{1, 240};

    double rate = 30;           ///< Frames a second. Frame 0 is at time 0.
    std::vector<Keyframe> keys; ///< In order, one to a frame.

    /// The index of the key at this frame.
    [[nodiscard]] std::optional<std::size_t> find(int frame) const;
    /// Adds a key, or replaces the one at its frame.
    void put(Keyframe key);
};

// These need at least one key, and allocate nothing. `frame` may lie between two whole frames.

[[nodiscard]] Transform local_at(const Keyframes& keyed, const Skeleton& skeleton, int joint, double frame);

/// The same as values. A ball's are the angles nearest to those of the keys.
[[nodiscard]] JointValues values_at(const Keyframes& keyed, const Skeleton& skeleton, int joint, double frame);

/// Those that the key was given, or else the automatic ones.
[[nodiscard]] Handles handles_at(const Keyframes& keyed, const Skeleton& skeleton, int joint, std::size_t key);

[[nodiscard]] std::vector<JointValues> rest_values(const Skeleton& skeleton);

/// A key for a pose of transforms. Where several values give the same, it takes those nearest to `near`'s.
[[nodiscard]] std::shared_ptr<const KeyPose> key_pose(const Skeleton& skeleton, std::span<const Transform> pose,
                                                      const KeyPose* near = nullptr);

} // namespace marionette
