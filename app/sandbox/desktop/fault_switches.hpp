#pragma once

#include "engine/simulator/protocol/control_channel.hpp"

namespace marionette::sandbox {

/// In the order of the keys F1 to F11. Those before `recentre` last until they are switched off.
enum class Fault : std::uint8_t {
    tracking_lost,
    asleep,
    jitter,
    latency,
    no_focus,
    headset_off,
    bare_hands,
    recentre,
    late_frame,
    session_loss,
    instance_loss
};

inline constexpr std::array<const char*, 11> fault_labels{"Tracking lost", "Asleep",       "Jitter",       "Latency",
                                                          "No focus",      "Headset off",  "Bare hands",   "Recentre",
                                                          "Late frame",    "Lose session", "Lose instance"};

/// The faults that the user has asked the simulator for.
class FaultSwitches {
public:
    /// Switches it on or off, or fires it.
    void trigger(Fault fault);
    [[nodiscard]] bool is_on(Fault fault) const { return on_[static_cast<std::size_t>(fault)]; }

    /// Faults of one controller apply to `hand`.
    [[nodiscard]] protocol::ControlMessage apply(const RigState& rig, std::size_t hand);

private:
    std::array<bool, fault_labels.size()> on_{};
    std::deque<protocol::Incident> fired_;
};

} // namespace marionette::sandbox
