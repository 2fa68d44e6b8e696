#pragma once

#include "engine/core/rig_state.hpp"
#include "engine/simulator/calls.hpp"

#include <string>

namespace marionette::simulator {

/// The part of the simulated controller that works a component. Nothing works a component marked `unused`.
enum class Control { unused, trigger, squeeze, stick, primary, secondary, menu, grip, aim, haptic };

/// One input or output, such as `input/trigger`, with the components that it has.
struct Source {
    std::string_view path; ///< Under the hand's own.
    std::vector<std::string_view> components;
    Control control = Control::unused;
    Control click = control; ///< A stick is pressed apart from being moved.
    std::array<bool, 2> on_side{true, true};
};

struct Profile {
    std::string_view path;
    std::string_view title;
    std::vector<Source> sources;
};

/// In the order that the simulator prefers them; the last is the simple controller, which any other can stand in for.
[[nodiscard]] const std::vector<Profile>& profiles();

/// Null for a profile that the simulator lacks.
[[nodiscard]] const Profile* find_profile(std::string_view path);

/// A place on a controller that an action can be bound to.
struct Component {
    std::size_t side = left;
    const Source* source = nullptr;
    std::string_view name; ///< Such as `click`. Empty for the source as a whole.
};

[[nodiscard]] std::string full_path(const Component& component);

/// What a full binding path names. Refuses a path that the profile lacks.
[[nodiscard]] Component find_component(const Profile& profile, std::string_view path);

/// Completes a path to a whole source as the action's type calls for. False when it cannot serve that type.
[[nodiscard]] bool fit_to_action(Component& component, XrActionType type);

/// The component's value as an action of that type reads it. A boolean or a float is in x.
[[nodiscard]] glm::vec2 read_component(const Component& component, XrActionType type, const Buttons& buttons);

} // namespace marionette::simulator
