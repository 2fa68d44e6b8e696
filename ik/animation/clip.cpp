#include "ik/animation/hermite.hpp"
#include "ik/skeleton/rotation.hpp"

#include <marionette/animation.hpp>

#include <cmath>

namespace marionette {
using namespace ik;
namespace {

/// Any property as four numbers; a quaternion as `[x, y, z, w]`.
using Vec4 = glm::dvec4;

Quat quaternion_of(const Vec4& numbers) {
    return glm::normalize(Quat(numbers.w, numbers.x, numbers.y, numbers.z));
}

Vec4 to_vec4(const Transform& local, Property property) {
    if (property == Property::orientation) {
        return {local.orientation.x, local.orientation.y, local.orientation.z, local.orientation.w};
    }
    return {property == Property::position ? local.position : local.scale, 0};
}

Vec3& vector_of(Transform& local, Property property) {
    return property == Property::position ? local.position : local.scale;
}

/// Applies one frame to one joint. `row` points at the value of the first of the joint's `channels`.
Transform apply_row(Transform local, const Joint& joint, std::span<const Channel> channels, const float* row) {
    Quat turn = joint.origin.orientation;
    for (const Channel& channel : channels) {
        const double value = *row++;
        if (channel.property == Property::orientation) {
            turn *= glm::angleAxis(value, unit_axis(channel.axis));
            local.orientation = turn;
        } else {
            vector_of(local, channel.property)[channel.axis] = value;
        }
    }
    return local;
}

void sample_frames(const FrameTable& frames, const Skeleton& skeleton, double seconds, std::span<Transform> pose) {
    const std::span<const Channel> channels = frames.channels;
    const double position_in_rows = std::clamp(seconds / frames.interval, 0.0, static_cast<double>(frames.rows() - 1));
    const auto row = static_cast<std::size_t>(position_in_rows);
    const double fraction = position_in_rows - static_cast<double>(row);
    for (std::size_t first = 0, end = 0; first < channels.size(); first = end) {
        const int joint = channels[first].joint;
        while (end < channels.size() && channels[end].joint == joint) {
            ++end;
        }
        const auto at = [&](std::size_t index) {
            return apply_row(pose[joint], skeleton[joint], channels.subspan(first, end - first),
                             &frames.values[index * channels.size() + first]);
        };
        Transform local = at(row);
        if (fraction > 0) {
            const Transform next = at(row + 1);
            local.position += (next.position - local.position) * fraction;
            local.orientation = glm::normalize(glm::slerp(local.orientation, next.orientation, fraction));
            local.scale += (next.scale - local.scale) * fraction;
        }
        pose[joint] = local;
    }
}

/// For a Track or a MorphTrack. `element` reads its values, and `blend` is its linear interpolation.
template <typename AnyTrack, typename Element, typename Blend>
auto interpolate(const AnyTrack& track, double time, const Element& element, const Blend& blend) {
    const bool cubic = track.interpolation == Interpolation::cubic;
    const auto key = [&](std::size_t index) { return element(cubic ? 3 * index + 1 : index); };
    const auto next =
        static_cast<std::size_t>(std::upper_bound(track.times.begin(), track.times.end(), time) - track.times.begin());
    if (next == 0 || next == track.times.size() || track.interpolation == Interpolation::step) {
        return key(next == 0 ? 0 : next - 1);
    }
    const double span = track.times[next] - track.times[next - 1];
    const double fraction = (time - track.times[next - 1]) / span;
    if (cubic) {
        return hermite(key(next - 1), element(3 * next - 1) * span, element(3 * next) * span, key(next), fraction);
    }
    return blend(key(next - 1), key(next), fraction);
}

Vec4 track_at(const Track& track, double time) {
    const auto element = [&](std::size_t index) {
        const float* at = &track.values[index * track.width()];
        return Vec4{at[0], at[1], at[2], track.width() == 4 ? at[3] : 0};
    };
    return interpolate(track, time, element, [&](const Vec4& from, const Vec4& to, double fraction) {
        return track.property == Property::orientation
                   ? to_vec4({.orientation = glm::slerp(quaternion_of(from), quaternion_of(to), fraction)},
                             Property::orientation)
                   : from + (to - from) * fraction;
    });
}

/// Appends a key. The track stays empty until a value differs from `rest`, so that static properties cost nothing.
void record_key(Track& track, std::size_t index, const Vec4& rest, Vec4 value) {
    constexpr double rounding_fraction = 1e-12;
    const auto append = [&](const Vec4& numbers) {
        for (int slot = 0; slot < static_cast<int>(track.width()); ++slot) {
            track.values.push_back(static_cast<float>(numbers[slot]));
        }
    };
    if (track.values.empty() && glm::distance(value, rest) <= rounding_fraction * glm::length(rest)) {
        return;
    }
    while (track.values.size() < index * track.width()) {
        append(rest);
    }
    if (track.property == Property::orientation && index > 0) {
        // Keep consecutive quaternions in one hemisphere, as some players blend them without checking the sign.
        const float* last = &track.values[track.values.size() - 4];
        value *= std::copysign(1.0, glm::dot(value, Vec4{last[0], last[1], last[2], last[3]}));
    }
    append(value);
}

} // namespace

Clip keyed_clip(std::string name, Keyframes keyed) {
    const double end = keyed.keys.empty() ? 0 : keyed.keys.back().frame / keyed.rate;
    return {.name = std::move(name), .end = end, .keyed = std::move(keyed)};
}

void sample(const Clip& clip, const Skeleton& skeleton, double time, std::span<Transform> pose) {
    time = std::isnan(time) ? clip.start : time;
    for (int joint = 0; !clip.keyed.keys.empty() && joint < skeleton.size(); ++joint) {
        pose[joint] = local_at(clip.keyed, skeleton, joint, time * clip.keyed.rate);
    }
    if (clip.frames.rows() > 0) {
        sample_frames(clip.frames, skeleton, time - clip.start, pose);
    }
    for (const Track& track : clip.tracks) {
        if (const Vec4 value = track_at(track, time); track.property == Property::orientation) {
            pose[track.joint].orientation = quaternion_of(value);
        } else {
            vector_of(pose[track.joint], track.property) = Vec3(value);
        }
    }
    for (const CurveTrack& track : clip.curves) {
        const Vec3 value{value_at(track.axes[0], time), value_at(track.axes[1], time), value_at(track.axes[2], time)};
        if (track.property == Property::orientation) {
            pose[track.joint].orientation = skeleton[track.joint].origin.orientation * euler_rotation(value);
        } else {
            vector_of(pose[track.joint], track.property) = value;
        }
    }
}

std::vector<double> even_times(double start, double end, double rate) {
    constexpr double rounding_steps = 1e-3;
    const double steps = std::max(std::ceil((end - start) * rate - rounding_steps), 0.0);
    std::vector<double> times(static_cast<std::size_t>(steps) + 1, start);
    for (std::size_t index = 1; index < times.size(); ++index) {
        times[index] = std::lerp(start, end, static_cast<double>(index) / steps);
    }
    return times;
}

Clip record_clip(const Skeleton& skeleton, std::span<const double> times,
                 const std::function<void(double time, Pose& pose)>& pose_at) {
    if (times.empty()) {
        return {};
    }
    Clip clip{.start = times.front(), .end = times.back()};
    for (int joint = 0; joint < skeleton.size(); ++joint) {
        for (const Property property : {Property::position, Property::orientation, Property::scale}) {
            clip.tracks.push_back({joint, property});
        }
    }
    const Pose rest = rest_pose(skeleton);
    Pose pose;
    for (std::size_t index = 0; index < times.size(); ++index) {
        pose = rest;
        pose_at(times[index], pose);
        for (Track& track : clip.tracks) {
            record_key(track, index, to_vec4(rest[track.joint], track.property),
                       to_vec4(pose[track.joint], track.property));
        }
    }
    std::erase_if(clip.tracks, [](const Track& track) { return track.values.empty(); });
    for (Track& track : clip.tracks) {
        track.times.assign(times.begin(), times.end());
    }
    return clip;
}

void sample_morphs(const Clip& clip, double time, std::span<float> weights) {
    for (const MorphTrack& track : clip.morphs) {
        weights[track.morph] = static_cast<float>(interpolate(
            track, time, [&](std::size_t index) -> double { return track.values[index]; },
            [](double from, double to, double fraction) { return std::lerp(from, to, fraction); }));
    }
}

double looped_time(const Clip& clip, double seconds) {
    const double length = clip.end - clip.start;
    const double into = length > 0 ? std::fmod(seconds, length) : 0;
    return clip.start + (into < 0 ? into + length : into);
}

} // namespace marionette
