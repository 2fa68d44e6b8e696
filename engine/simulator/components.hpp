#pragma once

#include "engine/simulator/profiles.hpp"

namespace marionette::simulator {

/// One input or output of a device that an action can be bound to.
struct Component {
    std::size_t user = left;
    const Profile* profile = nullptr;
    const Source* source = nullptr;
    std::string_view name; ///< Such as `click`. Empty for the source as a whole.
};

[[nodiscard]] std::string full_path(const Component& component);

/// What a full binding path names; nothing if the profile lacks it.
[[nodiscard]] std::optional<Component> find_component(const Profile& profile, std::string_view path);

/// The name from `source`'s own list, which lives as long as the profile, or empty if it has no such component.
[[nodiscard]] std::string_view component_named(const Source& source, std::string_view name);

/// If `component` names a whole source, picks the component for the action's type. False if there is none.
[[nodiscard]] bool fit_to_action(Component& component, XrActionType type);

/// By the components' full paths.
using ForcedValues = std::map<std::string, float>;

/// The component's value as an action of that type reads it. A boolean or a float is in x.
[[nodiscard]] glm::vec2 read_component(const Component& component, XrActionType type, const RigState& rig,
                                       ControllerKind kind, const ForcedValues& forced);

} // namespace marionette::simulator
