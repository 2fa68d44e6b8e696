#include "engine/simulator/dpad.hpp"

#include "engine/simulator/input.hpp"
#include "engine/simulator/instance.hpp"

#include <cmath>

namespace marionette::simulator {
namespace {

constexpr std::size_t centre = dpad_directions.size() - 1;

std::size_t index_of(std::string_view direction) {
    return static_cast<std::size_t>(std::ranges::find(dpad_directions, direction) - dpad_directions.begin());
}

Dpad checked_dpad(const Instance& instance, const Profile& profile, const XrInteractionProfileDpadBindingEXT& info) {
    const Component input = checked_component(instance, profile, info.binding);
    require(input.name.empty() && !component_named(*input.source, "x").empty(), XR_ERROR_PATH_UNSUPPORTED);
    require(info.forceThresholdReleased > 0 && info.forceThresholdReleased <= info.forceThreshold &&
            info.forceThreshold <= 1);
    require(info.centerRegion > 0 && info.centerRegion < 1 && info.wedgeAngle >= 0 && info.wedgeAngle < half_turn);
    const auto pulse = [](const XrHapticBaseHeader* header) {
        return header != nullptr ? std::optional(checked_pulse(header)) : std::nullopt;
    };
    return {input,           info.forceThreshold,       info.forceThresholdReleased, info.centerRegion,
            info.wedgeAngle, info.isSticky != XR_FALSE, pulse(info.onHaptic),        pulse(info.offHaptic)};
}

} // namespace

bool DpadState::is_on(std::string_view direction) const {
    return on.test(index_of(direction));
}

DpadState Dpad::state_of_input(const DpadState& before, const RigState& rig, const ForcedValues& forced) const {
    const auto read = [&](std::string_view name, XrActionType type) {
        return read_component({input.user, input.profile, input.source, name}, type, rig, ControllerKind::generic,
                              forced);
    };
    const glm::dvec2 place = read({}, XR_ACTION_TYPE_VECTOR2F_INPUT);
    const bool is_central = glm::length(place) < centre_radius;
    DpadState state{.is_engaged = !is_central};
    if (input.source->path.starts_with("input/trackpad")) {
        state.is_engaged =
            component_named(*input.source, "click").empty()
                ? read("force", XR_ACTION_TYPE_FLOAT_INPUT).x >= (before.is_engaged ? release_force : press_force)
                : read("click", XR_ACTION_TYPE_BOOLEAN_INPUT).x != 0;
    }
    if (!state.is_engaged) {
        return state;
    }
    if (is_sticky && before.on.any()) {
        return before;
    }
    state.on[centre] = is_central;
    for (std::size_t direction = 0; direction < centre && !is_central; ++direction) {
        const double middle = static_cast<double>(direction) * half_turn / 2;
        // Half open, so that with right-angled wedges an exact diagonal is in just one.
        const double off_middle = std::remainder(std::atan2(place.y, place.x) - middle, 2 * half_turn);
        const auto off = static_cast<float>(off_middle);
        state.on[direction] = off >= -wedge_angle / 2 && off < wedge_angle / 2;
    }
    return state;
}

DpadState Dpad::next_state(const DpadState& before, const RigState& rig, const ForcedValues& forced) const {
    DpadState state = state_of_input(before, rig, forced);
    for (std::size_t direction = 0; direction < dpad_directions.size() && !forced.empty(); ++direction) {
        const auto found = forced.find(full_path({input.user, nullptr, input.source, dpad_directions[direction]}));
        if (found != forced.end()) {
            state.on[direction] = found->second != 0;
        }
    }
    return state;
}

Dpads::Dpads(const Instance& instance, const Profile& profile, const void* chain) {
    const auto* list = find_in_chain<const XrBindingModificationsKHR>(chain, XR_TYPE_BINDING_MODIFICATIONS_KHR);
    if (list == nullptr || !instance.has_extension(XR_EXT_DPAD_BINDING_EXTENSION_NAME)) {
        return;
    }
    for (const auto* header : checked_array(list->bindingModifications, list->bindingModificationCount)) {
        if (checked(header).type == XR_TYPE_INTERACTION_PROFILE_DPAD_BINDING_EXT) {
            const auto& info = *reinterpret_cast<const XrInteractionProfileDpadBindingEXT*>(header);
            const SetDefinition* set = simulator::find<ActionSet>(info.actionSet).definition.get();
            const auto dpad = std::make_shared<const Dpad>(checked_dpad(instance, profile, info));
            require(by_set_and_path_.try_emplace({set, full_path(dpad->input)}, dpad).second);
        }
    }
}

std::shared_ptr<const Dpad> Dpads::find(const SetDefinition& set, const Component& component) {
    if (index_of(component.name) == dpad_directions.size()) {
        return nullptr;
    }
    const std::string path = full_path({component.user, component.profile, component.source});
    std::shared_ptr<const Dpad>& dpad = by_set_and_path_[{&set, path}];
    if (!dpad) {
        dpad = std::make_shared<const Dpad>(
            Dpad{checked(find_component(*component.profile, path), XR_ERROR_PATH_UNSUPPORTED)});
    }
    return dpad;
}

} // namespace marionette::simulator
