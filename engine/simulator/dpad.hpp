// XR_EXT_dpad_binding: a thumbstick or a trackpad, read as four or five buttons.
#pragma once

#include "engine/simulator/actions.hpp"

#include <bitset>

namespace marionette::simulator {

struct DpadState {
    bool is_engaged = false;                ///< A trackpad is pressed, or a thumbstick is out of its centre.
    std::bitset<dpad_directions.size()> on; ///< In the order of `dpad_directions`.

    [[nodiscard]] bool is_on(std::string_view direction) const;
};

/// One input, as one action set reads it. The defaults are the specification's.
struct Dpad {
    Component input; ///< The thumbstick or trackpad as a whole.
    float press_force = 0.5F;
    float release_force = 0.4F;
    float centre_radius = 0.5F;
    float wedge_angle = static_cast<float>(half_turn / 2);
    bool is_sticky = false;
    std::optional<XrHapticVibration> on_pulse;
    std::optional<XrHapticVibration> off_pulse;

    [[nodiscard]] DpadState next_state(const DpadState& before, const RigState& rig, const ForcedValues& forced) const;

    /// The same, but for directions that conformance automation has set themselves.
    [[nodiscard]] DpadState state_of_input(const DpadState& before, const RigState& rig,
                                           const ForcedValues& forced) const;
};

/// Those of one suggestion of bindings.
class Dpads {
public:
    /// Reads any XrBindingModificationsKHR in the chain, and throws if it is wrong.
    Dpads(const Instance& instance, const Profile& profile, const void* chain);

    /// Null unless the component is a d-pad's direction.
    [[nodiscard]] std::shared_ptr<const Dpad> find(const SetDefinition& set, const Component& component);

private:
    std::map<std::pair<const SetDefinition*, std::string>, std::shared_ptr<const Dpad>> by_set_and_path_;
};

} // namespace marionette::simulator
