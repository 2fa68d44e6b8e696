#pragma once

#include "engine/simulator/actions.hpp"

#include <map>

namespace marionette::simulator {

/// An action as the latest xrSyncActions left it.
struct ActionState {
    const Component* source = nullptr; ///< The first that feeds it; null when it is inactive.
    glm::vec2 value{0};                ///< A boolean or a float is in x.
    bool changed = false;
    XrTime change_time = 0;
};

/// A session's actions.
struct SessionInput {
    static constexpr std::size_t either_hand = 2;

    std::vector<std::shared_ptr<const SetDefinition>> attached_sets;
    const Profile* profile = nullptr; ///< Chosen when the sets are attached.
    bool profile_announced = false;
    std::vector<Binding> bindings;
    std::map<const ActionDefinition*, std::array<ActionState, 3>> states; ///< By side, then `either_hand`.

    [[nodiscard]] ActionState state_of(const ActionDefinition& action, XrPath subaction_path) const;
};

} // namespace marionette::simulator
