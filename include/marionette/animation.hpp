// Poses over time: curves, keyframes, clips and easing.
#pragma once

#include <marionette/skeleton.hpp>

#include <memory>

namespace marionette {

/// What a curve does before its first key, or after its last.
enum class Extrapolation {
    constant,
    linear,       ///< Continues along the end key's outer slope.
    cycle,        ///< Repeats.
    cycle_offset, ///< Repeats, each time from the value where it ended.
    bounce,       ///< Repeats, backward every other time.
};

struct CurveKey {
    double time = 0;
    double value = 0;
    double slope_in = 0; ///< Per second.
    double slope_out = 0;
};

/// One number over time, as a cubic Hermite spline.
struct Curve {
    std::vector<CurveKey> keys; ///< In order of time. With none, the value is 0.
    Extrapolation before = Extrapolation::constant;
    Extrapolation after = Extrapolation::constant;
};

[[nodiscard]] double value_at(const Curve& curve, double time);

/// The Bezier handles of one joint at one key. They are collinear, so that the motion is smooth there.
struct Handles {
    static constexpr double even_reach = 1.0 / 3;
    static constexpr Range reaches{0.02, 0.9};

    JointValues slope{};        ///< Of each joint value, per frame.
    double before = even_reach; ///< The handle's length, as a fraction of the time from the previous key.
    double after = even_reach;

    bool operator==(const Handles&) const = default;
};

struct KeyPose {
    std::vector<JointValues> values; ///< For every joint, within its limits.
    std::map<int, Handles> handles;  ///< By joint. Other joints get automatic handles, which never overshoot.
};

struct Keyframe {
    int frame = 0;
    std::shared_ptr<const KeyPose> pose; ///< Shared, so that a copy of a long clip is cheap.
};

/// Poses at whole frames, joined by cubic Bezier curves. The first and last poses hold outside the keys.
///
/// A hinge or slider interpolates its value. A ball takes the shortest path with continuous angular velocity, by
/// interpolating its rotation vector, or its three angles if it has Euler limits. Joint limits always hold.
struct Keyframes {
    static constexpr int last_frame = 1'000'000;
    static constexpr Range rates{1, 240};

    double rate = 30;           ///< Frames a second. Frame 0 is at time 0.
    std::vector<Keyframe> keys; ///< Sorted, at most one for each frame.

    /// The index of the key at this frame.
    [[nodiscard]] std::optional<std::size_t> find(int frame) const;
    /// Adds a key, or replaces the one at its frame.
    void put(Keyframe key);
};

// These need at least one key, and allocate nothing. `frame` may lie between two whole frames.

[[nodiscard]] Transform local_at(const Keyframes& keyed, const Skeleton& skeleton, int joint, double frame);

/// Like `local_at`, as joint values. For a ball, these are the Euler angles nearest to those of the keys.
[[nodiscard]] JointValues values_at(const Keyframes& keyed, const Skeleton& skeleton, int joint, double frame);

/// The key's explicit handles for the joint, or else the automatic ones.
[[nodiscard]] Handles handles_at(const Keyframes& keyed, const Skeleton& skeleton, int joint, std::size_t key);

[[nodiscard]] std::vector<JointValues> rest_values(const Skeleton& skeleton);

/// Converts a pose to joint values. Where several values give the same transform, it takes those nearest to `near`.
[[nodiscard]] std::shared_ptr<const KeyPose> key_pose(const Skeleton& skeleton, std::span<const Transform> pose,
                                                      const KeyPose* near = nullptr);

/// A part of a joint's transform in its parent's frame.
enum class Property { position, orientation, scale };

/// One column of a FrameTable: a position or scale along an axis, or a rotation about it in radians.
struct Channel {
    int joint = 0;
    Property property = Property::position;
    int axis = 0; ///< 0, 1 or 2 for X, Y or Z.
};

/// Motion capture: a row of numbers for each frame, from the clip's start. Rotations are slerped between rows.
struct FrameTable {
    /// A joint's channels are contiguous. Its rotations multiply in this order, after that of its origin.
    std::vector<Channel> channels;
    double interval = 1;       ///< Seconds; above zero.
    std::vector<float> values; ///< Row after row.

    [[nodiscard]] std::size_t rows() const { return channels.empty() ? 0 : values.size() / channels.size(); }
};

enum class Interpolation { step, linear, cubic };

/// Keys of one property, as in glTF. The first and last values hold outside the keys.
struct Track {
    int joint = 0;
    Property property = Property::position;
    Interpolation interpolation = Interpolation::linear;
    std::vector<double> times; ///< Seconds, in order; at least one.
    /// `[x, y, z]`, or `[x, y, z, w]`, for each key. A cubic key has three: the slope in, the value and the slope out.
    std::vector<float> values;

    [[nodiscard]] std::size_t width() const { return property == Property::orientation ? 4 : 3; }
};

/// A curve for each axis of one property. For an orientation they are `euler_rotation`'s angles, after the origin.
struct CurveTrack {
    int joint = 0;
    Property property = Property::position;
    std::array<Curve, 3> axes;
};

/// Keys of one morph's weight, laid out as in a Track.
struct MorphTrack {
    std::size_t morph = 0; ///< An index into Model::morphs.
    Interpolation interpolation = Interpolation::linear;
    std::vector<double> times;
    std::vector<float> values;
};

/// An animation of one skeleton, in whichever forms its source file had. Only `keyed` obeys joint limits.
struct Clip {
    std::string name;
    double start = 0; ///< Seconds.
    double end = 0;
    FrameTable frames;
    std::vector<Track> tracks;
    std::vector<CurveTrack> curves;
    Keyframes keyed;                ///< If this has keys, the three forms above are empty.
    std::vector<MorphTrack> morphs; ///< They go with any of the forms.
};

/// Whether the clip holds keyframes only, or nothing at all.
[[nodiscard]] inline bool is_keyed(const Clip& clip) {
    return clip.frames.rows() == 0 && clip.tracks.empty() && clip.curves.empty();
}

/// A clip that runs from time 0 to the last key.
[[nodiscard]] Clip keyed_clip(std::string name, Keyframes keyed);

/// Overwrites the animated parts of `pose`, which has a transform for each joint. Allocates nothing. Only keyframes
/// update mimic joints; after any other form, call `follow_mimics` if needed.
void sample(const Clip& clip, const Skeleton& skeleton, double time, std::span<Transform> pose);

/// Overwrites the animated ones of `weights`, which has one for each of Model::morphs. Allocates nothing.
void sample_morphs(const Clip& clip, double time, std::span<float> weights);

/// The clip's time after `seconds` of looped playback. `seconds` may be negative.
[[nodiscard]] double looped_time(const Clip& clip, double seconds);

/// From `start` to `end`, both included, in equal steps of at most 1 / `rate` seconds.
[[nodiscard]] std::vector<double> even_times(double start, double end, double rate);

/// Bakes linear tracks by sampling `pose_at` at the sorted `times`. It is given the rest pose to modify. A property
/// that never leaves the rest pose gets no track.
[[nodiscard]] Clip record_clip(const Skeleton& skeleton, std::span<const double> times,
                               const std::function<void(double time, Pose& pose)>& pose_at);

/// Speed limits for `ease_toward`. Both must be positive.
struct JointSpeed {
    double turning = 3; ///< Radians a second.
    double sliding = 1; ///< The skeleton's units a second.
};

/// Moves `pose` toward `goal` for `seconds`, so that all joints arrive together and none exceeds `speed`. If both poses
/// are within limits, so is every pose between them. Returns true once `pose` equals `goal` exactly.
bool ease_toward(const Skeleton& skeleton, std::span<Transform> pose, std::span<const Transform> goal,
                 const JointSpeed& speed, double seconds);

} // namespace marionette
