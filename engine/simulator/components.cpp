#include "engine/simulator/components.hpp"

#include "engine/input/bare_hand.hpp"

#include <algorithm>

namespace marionette::simulator {
namespace {

constexpr float press_threshold = 0.5f;

/// An Index controller's handle senses how near the fingers are, which is all the way at a light touch, and then how
/// hard they press.
float sensed_squeeze(std::string_view component, float squeeze) {
    constexpr float touching = 0.1F;
    constexpr float pressing = 0.4F;
    return std::clamp(component == "force" ? (squeeze - pressing) / (1 - pressing) : squeeze / touching, 0.0F, 1.0F);
}

glm::vec2 read_control(Control control, const ControllerState& hand) {
    const Buttons& buttons = hand.buttons;
    switch (control) {
    case Control::pinch:
    case Control::pinch_pose:
        return {hand.joints ? pinch_strength(*hand.joints) : 0, 0};
    case Control::grasp:
        return {hand.joints ? grasp_strength(*hand.joints) : 0, 0};
    case Control::trigger:
        return {buttons.trigger, 0};
    case Control::squeeze:
        return {buttons.squeeze, 0};
    case Control::stick:
        return buttons.stick;
    case Control::primary:
        return {buttons.primary, 0};
    case Control::secondary:
        return {buttons.secondary, 0};
    case Control::menu:
        return {buttons.menu, 0};
    case Control::thumb:
        return {buttons.primary || buttons.secondary || buttons.stick != glm::vec2(0), 0};
    default:
        return {0, 0};
    }
}

} // namespace

std::string_view component_named(const Source& source, std::string_view name) {
    const auto found = std::find(source.components.begin(), source.components.end(), name);
    return found == source.components.end() ? std::string_view() : *found;
}

std::string full_path(const Component& component) {
    std::string path(user_paths[component.user]);
    path.append("/").append(component.source->path);
    return component.name.empty() ? path : path.append("/").append(component.name);
}

std::optional<Component> find_component(const Profile& profile, std::string_view path) {
    for (const Source& source : profile.sources) {
        for (const std::size_t user : source.users) {
            const std::string whole = full_path({user, &profile, &source});
            if (!path.starts_with(whole)) {
                continue;
            }
            const std::string_view rest = path.substr(whole.size());
            const std::string_view name = rest.starts_with('/') ? component_named(source, rest.substr(1)) : "";
            if (rest.empty() || !name.empty()) {
                return Component{user, &profile, &source, name};
            }
        }
    }
    return std::nullopt;
}

bool fit_to_action(Component& component, XrActionType type) {
    const Source& source = *component.source;
    const auto complete_with = [&](std::string_view name) {
        if (component.name.empty()) {
            component.name = component_named(source, name);
        }
    };
    switch (type) {
    case XR_ACTION_TYPE_VIBRATION_OUTPUT:
        return source.control == Control::haptic;
    case XR_ACTION_TYPE_VECTOR2F_INPUT:
        return component.name.empty() && !component_named(source, "x").empty();
    case XR_ACTION_TYPE_POSE_INPUT:
        complete_with("pose");
        return component.name == "pose";
    default:
        complete_with(type == XR_ACTION_TYPE_BOOLEAN_INPUT ? "click" : "value");
        complete_with(type == XR_ACTION_TYPE_BOOLEAN_INPUT ? "value" : "click");
        return !component.name.empty() && component.name != "pose";
    }
}

glm::vec2 read_component(const Component& component, XrActionType type, const RigState& rig, ControllerKind kind,
                         const ForcedValues& forced) {
    const Source& source = *component.source;
    const ControllerState& hand = rig.hands[component.user < both_sides.size() ? component.user : source.hand];
    const auto unless_forced = [&](std::string_view name, float value) {
        const auto found =
            forced.empty() ? forced.end() : forced.find(full_path({component.user, nullptr, &source, name}));
        return found == forced.end() ? value : found->second;
    };
    glm::vec2 natural = read_control(source.control, hand);
    if (kind == ControllerKind::index && source.control == Control::squeeze &&
        !component_named(source, "force").empty()) {
        natural.x = sensed_squeeze(component.name, natural.x);
    }
    const glm::vec2 moved{unless_forced("value", unless_forced("x", natural.x)), unless_forced("y", natural.y)};
    if (type == XR_ACTION_TYPE_VECTOR2F_INPUT) {
        return moved;
    }
    const float clicked = unless_forced("click", unless_forced("value", read_control(source.click, hand).x));
    float value = component.name == "y" ? moved.y : moved.x;
    if (component.name == "click") {
        value = clicked >= press_threshold ? 1.0f : 0.0f;
    } else if (component.name == "ready_ext") {
        value = hand.joints ? 1.0f : 0.0f;
    } else if (component.name == "touch" || component.name.starts_with("proximity")) {
        value = moved != glm::vec2(0) || clicked != 0 ? 1.0f : 0.0f;
    }
    value = unless_forced(component.name, value);
    return {type == XR_ACTION_TYPE_BOOLEAN_INPUT ? static_cast<float>(value >= press_threshold) : value, 0};
}

} // namespace marionette::simulator
