#pragma once

#include "engine/core/result.hpp"
#include "engine/core/rig_state.hpp"

#include <filesystem>
#include <optional>
#include <vector>

namespace marionette {

/// Seconds. Times that are nearer than this are one moment, so that rounding never moves a line to the next frame.
inline constexpr double take_time_tolerance = 1e-6;

/// How much of the user's attention the program has.
enum class Attention { focused, visible, stopped };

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
};

/// What a person did, as docs/takes.md describes it. Times are in seconds.
struct Take {
    double rate = 90;    ///< Frames a second.
    double duration = 0; ///< The time of the last line.
    DeviceTracks head;
    std::array<DeviceTracks, 2> hands;
    TakeTrack<Attention> attention; ///< Changes only.

    [[nodiscard]] RigState rig_at(double time) const;
    [[nodiscard]] Attention attention_at(double time) const;
    [[nodiscard]] std::optional<double> next_attention_change(double after) const;
};

Result<Take> read_take(const std::filesystem::path& path);

} // namespace marionette
