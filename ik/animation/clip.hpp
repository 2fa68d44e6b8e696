#pragma once

#include "ik/animation/curve.hpp"
#include "ik/animation/keyframes.hpp"

namespace marionette {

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
    std::vector<Channel>
        channels;              ///< A joint's are together, and its turns multiply in this order, after its origin's.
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
void sample(const Clip& clip, const Skeleton& skeleton, double time, std::span<Transform> pose);

/// The time that is `seconds` into a clip that plays again and again.
[[nodiscard]] double looped_time(const Clip& clip, double seconds);

/// From `start` to `end`, both included, in equal steps of at most 1 / `rate` seconds.
[[nodiscard]] std::vector<double> even_times(double start, double end, double rate);

/// A clip of linear tracks through the poses at `times`, which are in order. `pose_at` is handed the rest pose to
/// change. What never leaves the rest pose gets no track.
[[nodiscard]] Clip record_clip(const Skeleton& skeleton, std::span<const double> times,
                               const std::function<void(double time, Pose& pose)>& pose_at);

} // namespace marionette
