// Poses over time: curves, keyframes, clips and easing.
#pragma once

#include <marionette/skeleton.hpp>

#include <memory>

namespace marionette {

/// What a curve does before its first key, or after its last.
enum class Extrapolation {
    constant,
    linear,       ///< Along the end key's outer slope.
    cycle,        ///< Repeats.
    cycle_offset, ///< Repeats, each time from the value where it ended.
    bounce,       ///< Repeats, backward every other time.
};

struct CurveKey {
    double time = 0;
    double value = 0;
    double slope_in = 0; ///< For each second.
    double slope_out = 0;
};

/// One number over time, as a cubic Hermite spline.
struct Curve {
    std::vector<CurveKey> keys; ///< In order of time. With none, the value is 0.
    Extrapolation before = Extrapolation::constant;
    Extrapolation after = Extrapolation::constant;
};

[[nodiscard]] double value_at(const Curve& curve, double time);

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

/// A part of a joint's transform in its parent's frame.
enum class Property { position, orientation, scale };

/// One column of a FrameTable: a position or scale along an axis, or a turn about it in radians.
struct Channel {
    int joint = 0;
    Property property = Property::position;
    int axis = 0; ///< 0, 1 or 2 for X, Y or Z.
};

/// Motion capture: a row of numbers for each frame, from the clip's start. Between rows, joints turn the short way.
struct FrameTable {
    /// A joint's are together, and its turns multiply in this order, after its origin's.
    std::vector<Channel> channels;
    double interval = 1;       ///< Seconds; above zero.
    std::vector<float> values; ///< Row after row.

    [[nodiscard]] std::size_t rows() const { return channels.empty() ? 0 : values.size() / channels.size(); }
};

enum class Interpolation { step, linear, cubic };

/// Keys of one property, as in glTF. It holds its end values outside them.
struct Track {
    int joint = 0;
    Property property = Property::position;
    Interpolation interpolation = Interpolation::linear;
    std::vector<double> times; ///< Seconds, in order; at least one.
    /// `[x, y, z]`, or `[x, y, z, w]`, for each key. A cubic key has three: the slope in, the value and the slope out.
    std::vector<float> values;

    [[nodiscard]] std::size_t width() const { return property == Property::orientation ? 4 : 3; }
};

/// A curve for each axis of one property. An orientation's give the angles of `euler_rotation`, after the origin's.
struct CurveTrack {
    int joint = 0;
    Property property = Property::position;
    std::array<Curve, 3> axes;
};

/// A motion of one skeleton, in whichever forms its source had. Limits do not apply to it.
struct Clip {
    std::string name;
    double start = 0; ///< Seconds.
    double end = 0;
    FrameTable frames;
    std::vector<Track> tracks;
    std::vector<CurveTrack> curves;
    Keyframes keyed; ///< A clip that has keys has no other form, and keeps within limits.
};

/// Whether it is in no form but keyframes, of which it may have none yet.
[[nodiscard]] inline bool is_keyed(const Clip& clip) {
    return clip.frames.rows() == 0 && clip.tracks.empty() && clip.curves.empty();
}

/// From time 0 to the last key.
[[nodiscard]] Clip keyed_clip(std::string name, Keyframes keyed);

/// Overwrites what the clip moves in `pose`, which has a transform for each joint. Allocates nothing.
/// Only keyframes move the mimics along; after any other form, call `follow_mimics` if they should.
void sample(const Clip& clip, const Skeleton& skeleton, double time, std::span<Transform> pose);

/// The time that is `seconds` into a clip that plays again and again. They may be negative.
[[nodiscard]] double looped_time(const Clip& clip, double seconds);

/// From `start` to `end`, both included, in equal steps of at most 1 / `rate` seconds.
[[nodiscard]] std::vector<double> even_times(double start, double end, double rate);

/// A clip of linear tracks through the poses at `times`, which are in order. `pose_at` is handed the rest pose to
/// change. What never leaves the rest pose gets no track.
[[nodiscard]] Clip record_clip(const Skeleton& skeleton, std::span<const double> times,
                               const std::function<void(double time, Pose& pose)>& pose_at);

/// Both are above zero.
struct JointSpeed {
    double turning = 3; ///< Radians a second.
    double sliding = 1; ///< The skeleton's units a second.
};

/// Moves `pose` toward `goal` for `seconds`, with no joint faster than `speed` and all due to arrive together.
/// Between two poses within limits, every pose on the way is too. Returns true once `pose` equals `goal` exactly.
bool ease_toward(const Skeleton& skeleton, std::span<Transform> pose, std::span<const Transform> goal,
                 const JointSpeed& speed, double seconds);

} // namespace marionette
