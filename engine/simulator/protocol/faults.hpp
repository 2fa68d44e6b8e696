#pragma once

#include <array>
#include <cstdint>

namespace marionette::protocol {

/// How much of the user's attention the program has. While `hidden`, as with the headset off, frames go on unseen.
enum class Attention : std::uint8_t { focused, visible, hidden, stopped };

/// The faults that last until they are cured.
struct Conditions {
    Attention attention = Attention::focused;
    std::array<bool, 2> asleep{}; ///< Each controller.
    double jitter = 0;            ///< Metres: the most that noise moves a device along an axis.
    double latency = 0;           ///< Seconds by which the devices lag.
    bool worn = true;             ///< What the headset's presence sensor says.
};

/// The longest latency, in seconds.
inline constexpr double max_latency = 1;

/// A fault that happens once.
struct Incident {
    enum class Kind : std::uint8_t {
        recentre,
        stage_moved,
        late_frame,
        wrong_period,
        session_loss,
        instance_loss,
        exit,
        bad_time
    };

    Kind kind = Kind::recentre;
    double seconds = 0; ///< How late the frame is, the period that it reports, or how long display times are bad.

    [[nodiscard]] bool is_loss() const { return kind == Kind::session_loss || kind == Kind::instance_loss; }
};

} // namespace marionette::protocol
