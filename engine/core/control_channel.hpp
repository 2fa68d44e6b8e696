#pragma once

#include "engine/core/result.hpp"
#include "engine/core/rig_state.hpp"

#include <optional>
#include <string>

namespace marionette {

/// The environment variables that set the simulator up. It reads them in xrCreateInstance.
namespace simulator_variable {
inline constexpr const char* take = "MARIONETTE_SIM_TAKE";         ///< A take to play.
inline constexpr const char* eye_size = "MARIONETTE_SIM_EYE_SIZE"; ///< `WxH`; the field of view takes its shape.
inline constexpr const char* control = "MARIONETTE_SIM_CONTROL";   ///< ControlSender::address().
inline constexpr const char* no_stage = "MARIONETTE_SIM_NO_STAGE"; ///< `1`: only view and local space.
inline constexpr const char* profile = "MARIONETTE_SIM_PROFILE";   ///< The interaction profile to present.
} // namespace simulator_variable

/// Live control of the simulator, from the program that owns the window: an unnamed socket pair that only this
/// process and its children can reach.
class ControlSender {
public:
    ControlSender();
    ~ControlSender();
    ControlSender(const ControlSender&) = delete;
    ControlSender& operator=(const ControlSender&) = delete;

    [[nodiscard]] std::string address() const;

    /// Never blocks: a state that finds the channel full is dropped, and the next one replaces it.
    void send(const RigState& state) const;

private:
    int sending_end_ = -1;
    int receiving_end_ = -1;
};

/// The simulator's end. It borrows the channel, which the sender closes.
class ControlReceiver {
public:
    static Result<ControlReceiver> open(const std::string& address);

    /// The newest state sent since the last call. Never blocks.
    [[nodiscard]] std::optional<RigState> receive() const;

private:
    explicit ControlReceiver(int end) : end_(end) {}
    int end_;
};

} // namespace marionette
