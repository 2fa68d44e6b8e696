// What a take has at each moment.

#include "engine/formats/take/take.hpp"

#include "engine/input/bare_hand.hpp"

#include <algorithm>

namespace marionette::formats {
namespace {

template <typename T>
auto first_key_after(const TakeTrack<T>& track, double time) {
    time += take_time_tolerance;
    // Most takes have evenly spaced keys, so try the interpolated index first: a binary search misses the cache.
    if (!track.empty() && time >= track.front().time && time < track.back().time) {
        const double share = (time - track.front().time) / (track.back().time - track.front().time);
        const auto guess = track.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(track.size() - 1));
        if (guess->time <= time && time < std::next(guess)->time) {
            return std::next(guess);
        }
    }
    return std::upper_bound(track.begin(), track.end(), time,
                            [](double moment, const TakeKey<T>& key) { return moment < key.time; });
}

template <typename T>
T held(const TakeTrack<T>& track, double time, const T& before_first) {
    const auto next = first_key_after(track, time);
    return next == track.begin() ? before_first : std::prev(next)->value;
}

Vec3 between(const Vec3& from, const Vec3& to, double share) {
    return from + (to - from) * share;
}

Quat between(const Quat& from, const Quat& to, double share) {
    return glm::normalize(glm::slerp(from, to, share));
}

Rigid between(const Rigid& from, const Rigid& to, double share) {
    return blend(from, to, share);
}

template <typename T, std::size_t Count>
std::array<T, Count> between(std::array<T, Count> from, const std::array<T, Count>& to, double share) {
    for (std::size_t i = 0; i < Count; ++i) {
        from[i] = between(from[i], to[i], share);
    }
    return from;
}

PerformerPose between(const PerformerPose& from, const PerformerPose& to, double share) {
    return {between(from.arms, to.arms, share),
            from.body && to.body ? between(*from.body, *to.body, share) : from.body};
}

template <typename T>
T interpolated(const TakeTrack<T>& track, double time, const T& never_given) {
    const auto next = first_key_after(track, time);
    if (next == track.begin()) {
        return track.empty() ? never_given : next->value;
    }
    const TakeKey<T>& last = *std::prev(next);
    if (next == track.end() || time <= last.time) {
        return last.value;
    }
    return between(last.value, next->value, (time - last.time) / (next->time - last.time));
}

template <typename... Tracks>
void forget_before(double time, Tracks&... tracks) {
    const auto forget = [&](auto& track) {
        if (const auto next = first_key_after(track, time); next != track.begin()) {
            track.erase(track.begin(), std::prev(next));
        }
    };
    (forget(tracks), ...);
}

Rigid pose_at(const DeviceTracks& device, double time, const Rigid& rest) {
    if (!device.given) {
        return rest;
    }
    return {interpolated(device.position, time, rest.position),
            interpolated(device.orientation, time, Rigid{}.orientation)};
}

} // namespace

RigState Take::rig_at(double time) const {
    RigState rig = standing_rig();
    rig.head = pose_at(head, time, rig.head);
    rig.head_tracked = held(head.tracked, time, true);
    rig.gaze = held(head.gaze, time, {});
    for (const std::size_t side : both_sides) {
        const DeviceTracks& tracks = hands[side];
        ControllerState& hand = rig.hands[side];
        hand.grip = pose_at(tracks, time, hand.grip);
        hand.buttons = held(tracks.buttons, time, {});
        hand.tracked = held(tracks.tracked, time, true);
        hand.estimated = held(tracks.estimated, time, false);
        hand.palm = held(tracks.palm, time, {});
        if (!tracks.aim.empty()) {
            hand.aim = interpolated(tracks.aim, time, {});
        }
        if (held(tracks.bare, time, false)) {
            make_bare(side, hand);
        } else if (!tracks.joints.empty()) {
            hand.joints = held(tracks.joints, time, {});
            hand.is_held = hand.tracked || !hand.joints;
        }
    }
    for (std::size_t slot = 0; slot < trackers.size(); ++slot) {
        const DeviceTracks& tracks = trackers[slot];
        if (first_key_after(tracks.serial, time) != tracks.serial.begin()) {
            rig.trackers[slot] = {true, !tracks.position.empty() && held(tracks.tracked, time, true),
                                  held(tracks.estimated, time, false), pose_at(tracks, time, {}),
                                  held(tracks.serial, time, {})};
        }
    }
    return rig;
}

std::array<DeviceTracks*, 3 + tracker_names.size()> Take::devices() {
    std::array<DeviceTracks*, 3 + tracker_names.size()> all{&head, &hands[left], &hands[right]};
    std::ranges::transform(trackers, all.begin() + 3, [](DeviceTracks& tracker) { return &tracker; });
    return all;
}

void Take::keep_trackers(const protocol::TrackerRoles& roles) {
    for (std::size_t slot = 0; slot < trackers.size(); ++slot) {
        if (!roles[slot]) {
            trackers[slot] = {};
        }
    }
    if (roles.none()) {
        profile.reset();
    }
}

protocol::Conditions Take::conditions_at(double time) const {
    protocol::Conditions now = held(conditions, time, {});
    now.attention = attention_at(time);
    return now;
}

protocol::Attention Take::attention_at(double time) const {
    return held(attention, time, protocol::Attention::focused);
}

std::optional<double> Take::next_attention_change(double after) const {
    const auto next = first_key_after(attention, after);
    return next == attention.end() ? std::nullopt : std::optional(next->time);
}

std::optional<double> Take::refresh_rate_at(double time) const {
    const auto next = first_key_after(refresh_rates, time);
    return next == refresh_rates.begin() ? rate : std::prev(next)->value;
}

std::optional<PerformerPose> Take::performer_at(double time) const {
    return performer.empty() ? std::nullopt : std::optional(interpolated(performer, time, {}));
}

void Take::forget_the_past() {
    if (line_times.empty()) {
        return;
    }
    const double now = line_times.back();
    line_times = {now};
    line_counts = {line_counts.back()};
    for (DeviceTracks* device : devices()) {
        forget_before(now, device->position, device->orientation, device->tracked, device->buttons, device->aim,
                      device->bare, device->joints, device->palm, device->estimated, device->serial, device->gaze);
    }
    forget_before(now, attention, conditions, incidents, refresh_rates, desk, performer);
}

} // namespace marionette::formats
