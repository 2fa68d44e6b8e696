#pragma once

#include "engine/simulator/dpad.hpp"

namespace marionette::simulator {

/// An action as the latest xrSyncActions left it.
struct ActionState {
    const Component* source = nullptr; ///< The first bound source; null if the action is inactive.
    glm::vec2 value{0};                ///< A boolean or a float is in x.
    bool changed = false;
    XrTime change_time = 0;
};

/// A session's actions.
struct SessionInput {
    static constexpr std::size_t any_user = user_count;

    std::vector<std::shared_ptr<const SetDefinition>> attached_sets;
    SuggestedBindings suggested;                       ///< As they were when the sets were attached.
    std::array<const Profile*, user_count> profiles{}; ///< The current ones; null where there is no device.
    std::vector<Binding> bindings;                     ///< Those of the current profiles.
    std::map<const ActionDefinition*, std::array<ActionState, user_count + 1>> states; ///< By user, then `any_user`.
    std::map<const ActionDefinition*, std::size_t> first_users; ///< For which each pose action was first active.
    std::map<const Dpad*, DpadState> dpads;                     ///< Those that were live in the latest sync.

    // Set through XR_EXT_conformance_automation. Values and poses are keyed by their components' full paths.
    std::array<std::optional<const Profile*>, user_count> forced_devices; ///< Null is a device switched off.
    ForcedValues forced_values;
    std::map<std::string, std::optional<Rigid>> forced_poses; ///< In stage space.

    [[nodiscard]] ActionState state_of(const ActionDefinition& action, XrPath subaction_path) const;

    /// What an action space follows; null while that is inactive. With no subaction path, it stays with the device
    /// that the action was first active on, so that it never jumps to the other hand.
    [[nodiscard]] const Component* pose_source(const ActionDefinition& action, XrPath subaction_path) const;

    /// The component at a full path, preferring a connected device's profile. Throws if no profile has it.
    [[nodiscard]] Component find_source(std::string_view path) const;
};

/// Logs a pulse that the device at that user path gives for an action.
void log_pulse(const Session& session, std::size_t user, const ActionDefinition& action,
               const XrHapticVibration& pulse);

[[nodiscard]] XrHapticVibration checked_pulse(const XrHapticBaseHeader* header);

} // namespace marionette::simulator
