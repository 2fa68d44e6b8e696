#pragma once

#include "engine/input/command.hpp"
#include "engine/input/rig_state.hpp"
#include "engine/input/window_event.hpp"
#include "engine/simulator/protocol/faults.hpp"
#include "engine/simulator/protocol/simulator_setup.hpp"

#include <marionette/body.hpp>
#include <marionette/result.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

namespace marionette::formats {

/// Version 2 added commands, trackers, and the keys `palm`, `estimated`, `gaze`, `worn`, `bad_time` and `refresh_rate`.
inline constexpr int newest_take_version = 2;

/// Seconds. Times that are nearer than this count as equal, so that rounding never moves a line to the next frame.
inline constexpr double take_time_tolerance = 1e-6;

inline constexpr double max_take_time = 86'400; ///< Seconds: a day.
inline constexpr std::size_t max_take_lines = 5'000'000;

template <typename T>
struct TakeKey {
    double time = 0;
    T value{};
};

/// What the lines of a take give for one thing, in order of time.
template <typename T>
using TakeTrack = std::vector<TakeKey<T>>;

struct DeviceTracks {
    bool given = false;
    TakeTrack<Vec3> position;
    TakeTrack<Quat> orientation;
    TakeTrack<bool> tracked;
    TakeTrack<Buttons> buttons;
    TakeTrack<Rigid> aim;
    TakeTrack<bool> bare;
    TakeTrack<std::optional<HandJoints>> joints;
    TakeTrack<std::optional<Rigid>> palm;
    TakeTrack<bool> estimated;
    TakeTrack<TrackerSerial> serial; ///< A tracker has a key from when a line first names it.
    TakeTrack<std::optional<Vec3>> gaze;
};

/// An entry of a line's `desk`, or the same from the window.
struct UiEvent {
    /// A pointer is a place on the panel of version 1.
    enum class Type : std::uint8_t { press, release, hold, pointer, command };

    Type type = Type::pointer;
    Key key = Key::count;
    double seconds = 0;                ///< For a hold: how long the keys that are down stayed so.
    std::optional<glm::dvec2> pointer; ///< On the panel's canvas; nothing when it is off the panel.
    bool pressed = false;
    Command command;
    std::string origin; ///< `FILE:LINE: ` for a command from a take, as only the sandbox can tell if it is wrong.
};

/// How the sandbox was shown in a recorded run, so that a replay looks the same.
struct RecordingSetup {
    double panel_scale = 1; ///< Pixels for each point.
    bool window = false;
    bool mouse_is_user = false;
    bool panel_in_room = false;     ///< It hung in the room from the start.
    std::optional<Profile> profile; ///< The user's, when it began.
    /// The user was measured again on rising or recentring, and calibration turned the hands. Not so in version 1.
    bool remeasures = false;
    bool by_simulator = false; ///< It holds what the simulator was told, and not what a program made of that.
};

/// Where a performer's joints really were.
struct PerformerPose {
    /// The head's joint, and then for each side the hip, the knee, the ankle and the toes.
    using Body = std::array<Vec3, 9>;

    std::array<std::array<Vec3, 3>, 2> arms{}; ///< For each side the shoulder, the elbow and the wrist.
    std::optional<Body> body;
};

/// What a person did, as docs/takes.md describes it. Times are in seconds.
struct Take {
    std::optional<double> rate;              ///< Frames a second.
    std::optional<RecordingSetup> recording; ///< If set, each line is a frame.
    std::vector<double> line_times;          ///< Without repeats.
    std::vector<std::size_t> line_counts;    ///< The number of lines at each of `line_times`.
    double duration = 0;                     ///< The time of the last line.
    DeviceTracks head;
    std::array<DeviceTracks, 2> hands;
    std::array<DeviceTracks, tracker_names.size()> trackers;
    TakeTrack<protocol::Attention> attention;   ///< Changes only.
    TakeTrack<protocol::Conditions> conditions; ///< All but the attention.
    TakeTrack<protocol::Incident> incidents;
    TakeTrack<double> refresh_rates; ///< Changes from `rate`, in a recording by the simulator.
    TakeTrack<std::vector<UiEvent>> desk;
    TakeTrack<PerformerPose> performer;
    std::optional<Profile> profile;    ///< The measures of a clip's performer, if it supplies trackers.
    double floor = 0;                  ///< Its height, which only a clip that keeps its place has off 0.
    std::vector<std::string> warnings; ///< For the caller to show.

    [[nodiscard]] RigState rig_at(double time) const;
    [[nodiscard]] protocol::Conditions conditions_at(double time) const;
    [[nodiscard]] protocol::Attention attention_at(double time) const;
    [[nodiscard]] std::optional<double> next_attention_change(double after) const;
    [[nodiscard]] std::optional<double> refresh_rate_at(double time) const;
    [[nodiscard]] std::optional<PerformerPose> performer_at(double time) const;

    /// Whether its poses are as a runtime gave them to the sandbox, in whichever space that used.
    [[nodiscard]] bool is_sandbox_recording() const { return recording && !recording->by_simulator; }
    [[nodiscard]] bool is_simulator_recording() const { return recording && recording->by_simulator; }

    /// Whether its grips are those of a hand that it fixes itself, so that a simulated device's must not be put on
    /// them.
    [[nodiscard]] bool has_own_hands() const { return is_sandbox_recording() || !performer.empty(); }

    /// The head, the hands, and then the trackers.
    [[nodiscard]] std::array<DeviceTracks*, 3 + tracker_names.size()> devices();

    void keep_trackers(const protocol::TrackerRoles& roles);

    /// Drops what no longer matters from the last of `line_times` on.
    void forget_the_past();
};

/// A recording's, or the measures of a clip's performer.
[[nodiscard]] inline const std::optional<Profile>& profile_in(const Take& take) {
    return take.recording ? take.recording->profile : take.profile;
}

/// The keys from `next` on that are due by `time`. `next` moves past them.
template <typename T>
[[nodiscard]] std::span<const TakeKey<T>> keys_due(const TakeTrack<T>& track, double time, std::size_t& next) {
    const std::size_t first = next;
    while (next < track.size() && track[next].time <= time + take_time_tolerance) {
        ++next;
    }
    return std::span(track).subspan(first, next - first);
}

/// A file of JSON lines, or a .bvh or .vrma clip of a person. Unless `trackers` picks some, the first has all that it
/// names, and the second none. `bones` are a clip's, each as `BONE=JOINT`.
Result<Take> read_take(const std::filesystem::path& path, const std::optional<protocol::TrackerRoles>& trackers = {},
                       std::span<const std::string> bones = {});

} // namespace marionette::formats
