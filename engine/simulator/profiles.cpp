#include "engine/simulator/profiles.hpp"

#include "engine/input/bare_hand.hpp"
#include "engine/simulator/protocol/newer_openxr.hpp"

#include <algorithm>
#include <numeric>

namespace marionette::simulator {
namespace {

constexpr float press_threshold = 0.5f;

Source button(std::string_view path, Control control, std::size_t only_side) {
    return {path, {"click", "touch"}, control, control, {only_side}};
}

Source added_by(std::string_view extension, Source source) {
    source.extension = extension;
    return source;
}

Profile controller(std::string_view path, std::string_view title, std::vector<Source> sources, bool vibrates = true) {
    sources.push_back({"input/grip", {"pose"}, Control::grip});
    sources.push_back({"input/aim", {"pose"}, Control::aim});
    sources.push_back(added_by(XR_EXT_PALM_POSE_EXTENSION_NAME, {"input/palm_ext", {"pose"}, Control::palm}));
    sources.push_back(
        added_by(XR_EXT_HAND_INTERACTION_EXTENSION_NAME, {"input/pinch_ext", {"pose"}, Control::pinch_pose}));
    sources.push_back(added_by(XR_EXT_HAND_INTERACTION_EXTENSION_NAME, {"input/poke_ext", {"pose"}, Control::poke}));
    if (vibrates) {
        sources.push_back({"output/haptic", {}, Control::haptic});
    }
    return {path, title, std::move(sources)};
}

Profile bare_hands() {
    Profile profile = controller(hand_interaction_profile, "Hand",
                                 {{"input/aim_activate_ext", {"value", "ready_ext"}, Control::pinch},
                                  {"input/grasp_ext", {"value", "ready_ext"}, Control::grasp}},
                                 false);
    for (Source& source : profile.sources) {
        if (source.control == Control::pinch_pose) {
            source.components = {"pose", "value", "ready_ext"};
        }
        source.extension = source.extension.empty() ? XR_EXT_HAND_INTERACTION_EXTENSION_NAME : source.extension;
    }
    return profile;
}

/// Each simulated hand drives its half of the gamepad.
Profile gamepad() {
    using enum Control;
    const auto on_pad = [](std::string_view path, std::vector<std::string_view> components, Control control = unused,
                           std::size_t hand = left) {
        return Source{path, std::move(components), control, control == stick ? unused : control, {gamepad_user}, hand};
    };
    return {"/interaction_profiles/microsoft/xbox_controller",
            "Xbox Controller",
            {on_pad("input/menu", {"click"}, menu, right),
             on_pad("input/view", {"click"}, menu),
             on_pad("input/a", {"click"}, primary, right),
             on_pad("input/b", {"click"}, secondary, right),
             on_pad("input/x", {"click"}, primary),
             on_pad("input/y", {"click"}, secondary),
             on_pad("input/dpad_down", {"click"}),
             on_pad("input/dpad_right", {"click"}),
             on_pad("input/dpad_up", {"click"}),
             on_pad("input/dpad_left", {"click"}),
             on_pad("input/shoulder_left", {"click"}, squeeze),
             on_pad("input/shoulder_right", {"click"}, squeeze, right),
             on_pad("input/trigger_left", {"value"}, trigger),
             on_pad("input/trigger_right", {"value"}, trigger, right),
             on_pad("input/thumbstick_left", {"x", "y", "click"}, stick),
             on_pad("input/thumbstick_right", {"x", "y", "click"}, stick, right),
             on_pad("output/haptic_left", {}, haptic),
             on_pad("output/haptic_right", {}, haptic),
             on_pad("output/haptic_left_trigger", {}, haptic),
             on_pad("output/haptic_right_trigger", {}, haptic)}};
}

Profile headset_buttons() {
    Profile profile{"/interaction_profiles/htc/vive_pro", "HTC Vive Pro"};
    for (const std::string_view path : {"input/system", "input/volume_up", "input/volume_down", "input/mute_mic"}) {
        profile.sources.push_back({.path = path, .components = {"click"}, .users = {head_user}});
    }
    return profile;
}

/// Only its pose is simulated. The rest are the pins that accessories use.
Profile vive_tracker() {
    Profile profile{tracker_profile,
                    "Vive Tracker",
                    {{"input/grip", {"pose"}, Control::grip},
                     {"input/system", {"click"}},
                     {"input/menu", {"click"}},
                     {"input/trigger", {"click", "value"}},
                     {"input/squeeze", {"click"}},
                     {"input/trackpad", {"x", "y", "click", "touch"}},
                     {"output/haptic", {}}}};
    for (Source& source : profile.sources) {
        source.users.resize(user_count - first_tracker_user);
        std::iota(source.users.begin(), source.users.end(), first_tracker_user);
        source.extension = XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME;
    }
    return profile;
}

/// The name from `source`'s own list, which lives as long as the profile, or empty if it has no such component.
std::string_view component_named(const Source& source, std::string_view name) {
    const auto found = std::find(source.components.begin(), source.components.end(), name);
    return found == source.components.end() ? std::string_view() : *found;
}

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
    default:
        return {0, 0};
    }
}

} // namespace

const std::vector<Profile>& profiles() {
    using enum Control;
    static const std::vector<Profile> all{
        controller("/interaction_profiles/oculus/touch_controller", "Oculus Touch Controller",
                   {{"input/trigger", {"value", "touch"}, trigger},
                    {"input/squeeze", {"value"}, squeeze},
                    {"input/thumbstick", {"x", "y", "click", "touch"}, stick, unused},
                    {"input/thumbrest", {"touch"}},
                    button("input/x", primary, left),
                    button("input/y", secondary, left),
                    button("input/a", primary, right),
                    button("input/b", secondary, right),
                    {"input/menu", {"click"}, menu, menu, {left}},
                    {"input/system", {"click"}, menu, menu, {right}}}),
        controller("/interaction_profiles/valve/index_controller", "Valve Index Controller",
                   {{"input/trigger", {"value", "click", "touch"}, trigger},
                    {"input/squeeze", {"value", "force"}, squeeze},
                    {"input/thumbstick", {"x", "y", "click", "touch"}, stick, menu},
                    {"input/trackpad", {"x", "y", "force", "touch"}},
                    {"input/a", {"click", "touch"}, primary},
                    {"input/b", {"click", "touch"}, secondary},
                    {"input/system", {"click", "touch"}}}),
        controller("/interaction_profiles/htc/vive_controller", "HTC Vive Controller",
                   {{"input/trigger", {"value", "click"}, trigger},
                    {"input/squeeze", {"click"}, squeeze},
                    {"input/trackpad", {"x", "y", "click", "touch"}, stick, primary},
                    {"input/menu", {"click"}, menu},
                    {"input/system", {"click"}}}),
        controller("/interaction_profiles/microsoft/motion_controller", "Windows Mixed Reality Controller",
                   {{"input/trigger", {"value"}, trigger},
                    {"input/squeeze", {"click"}, squeeze},
                    {"input/thumbstick", {"x", "y", "click"}, stick, secondary},
                    {"input/trackpad", {"x", "y", "click", "touch"}, unused, primary},
                    {"input/menu", {"click"}, menu}}),
        controller(simple_controller, "Simple Controller",
                   {{"input/select", {"click"}, trigger}, {"input/menu", {"click"}, menu}}),
        controller("/interaction_profiles/oculus/go_controller", "Oculus Go Controller",
                   {{"input/trigger", {"click"}, trigger},
                    {"input/back", {"click"}, menu},
                    {"input/trackpad", {"x", "y", "click", "touch"}, stick, primary},
                    {"input/system", {"click"}}},
                   false),
        controller(
            "/interaction_profiles/google/daydream_controller", "Google Daydream Controller",
            {{"input/select", {"click"}, trigger}, {"input/trackpad", {"x", "y", "click", "touch"}, stick, primary}},
            false),
        gamepad(),
        headset_buttons(),
        bare_hands(),
        vive_tracker()};
    return all;
}

const Profile* find_profile(std::string_view path) {
    const auto found = std::ranges::find(profiles(), path, &Profile::path);
    return found == profiles().end() ? nullptr : &*found;
}

bool Profile::serves(std::size_t user) const {
    return std::ranges::any_of(sources,
                               [&](const Source& source) { return std::ranges::count(source.users, user) > 0; });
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
    } else if (component.name == "touch") {
        value = moved != glm::vec2(0) || clicked != 0 ? 1.0f : 0.0f;
    }
    value = unless_forced(component.name, value);
    return {type == XR_ACTION_TYPE_BOOLEAN_INPUT ? static_cast<float>(value >= press_threshold) : value, 0};
}

} // namespace marionette::simulator
