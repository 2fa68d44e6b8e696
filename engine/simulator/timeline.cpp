#include "engine/simulator/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace marionette::simulator {
namespace {

constexpr double nanoseconds_per_second = 1e9;
constexpr double jitter_lever_m = 0.5; // The angular noise is the jitter divided by this.

/// Noise from -1 to 1 on each axis, as a pure function of time and channel (SplitMix64's mixer).
Vec3 noise(XrTime time, std::uint64_t channel) {
    Vec3 result{0};
    for (int axis = 0; axis < 3; ++axis) {
        std::uint64_t bits = static_cast<std::uint64_t>(time) + (3 * channel + axis + 1) * 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        result[axis] = std::ldexp(static_cast<double>((bits ^ (bits >> 31)) >> 11), -52) - 1;
    }
    return result;
}

/// The stage-space transform that jitters a device at `centre`.
Rigid shake(const Vec3& centre, double jitter, XrTime time, std::uint64_t device) {
    const Quat turn = glm::normalize(Quat(1, noise(time, 2 * device) * (jitter / jitter_lever_m / 2)));
    return Rigid{centre + noise(time, 2 * device + 1) * jitter, turn} * Rigid{-centre};
}

void add_jitter(RigState& rig, double jitter, XrTime time) {
    rig.head = shake(rig.head.position, jitter, time, both_sides.size()) * rig.head;
    for (const std::size_t side : both_sides) {
        ControllerState& hand = rig.hands[side];
        const Rigid shaken = shake(hand.grip.position, jitter, time, side);
        hand.grip = shaken * hand.grip;
        if (hand.aim) {
            hand.aim = shaken * *hand.aim;
        }
        for (Rigid& joint : hand.joints ? std::span<Rigid>(*hand.joints) : std::span<Rigid>()) {
            joint = shaken * joint;
        }
    }
    std::uint64_t device = both_sides.size();
    for (TrackerState& tracker : rig.trackers) {
        tracker.pose = shake(tracker.pose.position, jitter, time, ++device) * tracker.pose;
    }
}

} // namespace

XrDuration to_duration(double seconds) {
    return std::llround(seconds * nanoseconds_per_second);
}

double to_seconds(XrDuration duration) {
    return static_cast<double>(duration) / nanoseconds_per_second;
}

void RigHistory::add(XrTime time, const RigState& rig) {
    samples_.push_back({time, rig});
    while (samples_.size() > 2 && samples_[1].time < time - to_duration(protocol::max_latency)) {
        samples_.pop_front();
    }
}

std::size_t RigHistory::index_at(XrTime time) const {
    const auto next = std::upper_bound(samples_.begin() + 1, samples_.end(), time,
                                       [](XrTime moment, const Sample& sample) { return moment < sample.time; });
    return static_cast<std::size_t>(next - samples_.begin()) - 1;
}

std::pair<XrTime, XrTime> RigHistory::span_before(XrTime time) const {
    const std::size_t index = index_at(time);
    return {index > 0 ? samples_[index - 1].time : samples_[0].time - 1, samples_[index].time};
}

void receive_exit(const std::optional<protocol::ControlReceiver>& control, Cue& cue) {
    while (const std::optional<protocol::ControlMessage> message = control ? control->receive() : std::nullopt) {
        if (message->asks_to_exit()) {
            cue.incidents.push_back(*message->incident);
        }
    }
}

RigState Timeline::rig_at(XrTime time) const {
    const protocol::Conditions conditions = conditions_at(time);
    RigState rig = true_rig_at(time - to_duration(conditions.latency));
    if (conditions.jitter > 0) {
        add_jitter(rig, conditions.jitter, to_duration(seconds_at(time)));
    }
    for (const std::size_t side : both_sides) {
        rig.hands[side].tracked = rig.hands[side].tracked && !conditions.asleep[side];
        rig.hands[side].is_held = rig.hands[side].is_held && !conditions.asleep[side];
    }
    return rig;
}

Movement Timeline::movement_at(XrTime time) const {
    const auto [from, to] = span_around(time - to_duration(conditions_at(time).latency));
    return {true_rig_at(from), true_rig_at(to), to_seconds(to - from)};
}

} // namespace marionette::simulator
