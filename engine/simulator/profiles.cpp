#include "engine/simulator/profiles.hpp"

#include <algorithm>

namespace marionette::simulator {
namespace {

constexpr float press_threshold = 0.5f;

Source button(std::string_view path, Control control, std::size_t only_side) {
    return {path, {"click", "touch"}, control, control, {only_side == left, only_side == right}};
}

Profile controller(std::string_view path, std::string_view title, std::vector<Source> sources) {
    sources.push_back({"input/grip", {"pose"}, Control::grip});
    sources.push_back({"input/aim", {"pose"}, Control::aim});
    sources.push_back({"output/haptic", {}, Control::haptic});
    return {path, title, std::move(sources)};
}

/// The component that `source` has under that name, as a string that lives as long as the profile; else empty.
std::string_view component_named(const Source& source, std::string_view name) {
    const auto found = std::find(source.components.begin(), source.components.end(), name);
    return found == source.components.end() ? std::string_view() : *found;
}

glm::vec2 read_control(Control control, const Buttons& buttons) {
    switch (control) {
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
                    {"input/menu", {"click"}, menu, menu, {true, false}},
                    {"input/system", {"click"}, unused, unused, {false, true}}}),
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
        controller("/interaction_profiles/khr/simple_controller", "Simple Controller",
                   {{"input/select", {"click"}, trigger}, {"input/menu", {"click"}, menu}})};
    return all;
}

const Profile* find_profile(std::string_view path) {
    for (const Profile& profile : profiles()) {
        if (profile.path == path) {
            return &profile;
        }
    }
    return nullptr;
}

std::string full_path(const Component& component) {
    std::string path = "/user/hand/";
    path.append(side_names[component.side]).append("/").append(component.source->path);
    return component.name.empty() ? path : path.append("/").append(component.name);
}

Component find_component(const Profile& profile, std::string_view path) {
    for (const std::size_t side : both_sides) {
        for (const Source& source : profile.sources) {
            const std::string whole = full_path({side, &source});
            if (!source.on_side[side] || !path.starts_with(whole)) {
                continue;
            }
            const std::string_view rest = path.substr(whole.size());
            const std::string_view name = rest.starts_with('/') ? component_named(source, rest.substr(1)) : "";
            if (rest.empty() || !name.empty()) {
                return {side, &source, name};
            }
        }
    }
    throw Refusal{XR_ERROR_PATH_UNSUPPORTED};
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

glm::vec2 read_component(const Component& component, XrActionType type, const Buttons& buttons) {
    const glm::vec2 moved = read_control(component.source->control, buttons);
    if (type == XR_ACTION_TYPE_VECTOR2F_INPUT) {
        return moved;
    }
    const float clicked = read_control(component.source->click, buttons).x;
    float value = component.name == "y" ? moved.y : moved.x;
    if (component.name == "click") {
        value = clicked >= press_threshold ? 1.0f : 0.0f;
    } else if (component.name == "touch") {
        value = moved != glm::vec2(0) || clicked != 0 ? 1.0f : 0.0f;
    }
    return {type == XR_ACTION_TYPE_BOOLEAN_INPUT ? static_cast<float>(value >= press_threshold) : value, 0};
}

} // namespace marionette::simulator
