// Declaring action sets, actions and suggested bindings.

#include "engine/simulator/actions.hpp"

#include "engine/simulator/dpad.hpp"
#include "engine/simulator/instance.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace marionette::simulator {
namespace {

template <typename Siblings>
Names checked_names(std::span<const char> name, std::span<const char> localized, const Siblings& siblings) {
    Names names{std::string(checked_field(name)), std::string(checked_field(localized))};
    require(!names.name.empty(), XR_ERROR_NAME_INVALID);
    require(is_path_level(names.name), XR_ERROR_PATH_FORMAT_INVALID);
    require(!names.localized.empty(), XR_ERROR_LOCALIZED_NAME_INVALID);
    for (const auto& sibling : siblings) {
        require(sibling->names.name != names.name, XR_ERROR_NAME_DUPLICATED);
    }
    for (const auto& sibling : siblings) {
        require(sibling->names.localized != names.localized, XR_ERROR_LOCALIZED_NAME_DUPLICATED);
    }
    return names;
}

XrResult xrCreateActionSet(XrInstance handle, const XrActionSetCreateInfo* create_info, XrActionSet* created) {
    auto& instance = find<Instance>(handle);
    const auto& info = checked(create_info, XR_TYPE_ACTION_SET_CREATE_INFO);
    auto set = std::make_unique<ActionSet>();
    set->instance = &instance;
    set->names = checked_names(info.actionSetName, info.localizedActionSetName, instance.action_sets);
    set->definition = std::make_shared<SetDefinition>(SetDefinition{.priority = info.priority});
    checked(created) = set->handle<XrActionSet>();
    instance.action_sets.push_back(std::move(set));
    return XR_SUCCESS;
}

XrResult xrDestroyActionSet(XrActionSet handle) {
    const auto& set = find<ActionSet>(handle);
    return destroy(set.instance->action_sets, set);
}

XrResult xrCreateAction(XrActionSet handle, const XrActionCreateInfo* create_info, XrAction* created) {
    auto& set = find<ActionSet>(handle);
    const auto& info = checked(create_info, XR_TYPE_ACTION_CREATE_INFO);
    require(!set.definition->frozen, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    require((info.actionType >= XR_ACTION_TYPE_BOOLEAN_INPUT && info.actionType <= XR_ACTION_TYPE_POSE_INPUT) ||
            info.actionType == XR_ACTION_TYPE_VIBRATION_OUTPUT);
    const std::span paths = checked_array(info.subactionPaths, info.countSubactionPaths);
    for (const XrPath path : paths) {
        set.instance->paths.check_user_path(path);
        require(std::count(paths.begin(), paths.end(), path) == 1, XR_ERROR_PATH_UNSUPPORTED);
    }
    auto action = std::make_unique<Action>();
    action->set = &set;
    action->names = checked_names(info.actionName, info.localizedActionName, set.actions);
    action->definition = std::make_shared<ActionDefinition>(
        ActionDefinition{set.definition, info.actionType, {paths.begin(), paths.end()}, action->names.name});
    checked(created) = action->handle<XrAction>();
    set.definition->subaction_paths.insert(set.definition->subaction_paths.end(), paths.begin(), paths.end());
    set.actions.push_back(std::move(action));
    return XR_SUCCESS;
}

XrResult xrDestroyAction(XrAction handle) {
    const auto& action = find<Action>(handle);
    return destroy(action.set->actions, action);
}

bool serves_user(const ActionDefinition& action, std::size_t user) {
    const std::vector<XrPath>& paths = action.subaction_paths;
    return paths.empty() || std::ranges::any_of(paths, [&](XrPath path) { return Paths::user(path) == user; });
}

const Profile& checked_profile(const Instance& instance, XrPath path) {
    const std::string& name = instance.paths.text(path);
    const Profile* profile = find_profile(name);
    if (profile == nullptr || !instance.meets(profile->needs)) {
        refuse(XR_ERROR_PATH_UNSUPPORTED, name + (profile != nullptr ? unmet(profile->needs) : ""));
    }
    require(!is_lacking(name), XR_ERROR_PATH_UNSUPPORTED);
    return *profile;
}

XrResult xrSuggestInteractionProfileBindings(XrInstance handle,
                                             const XrInteractionProfileSuggestedBinding* suggestions) {
    auto& instance = find<Instance>(handle);
    const auto& info = checked(suggestions, XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING);
    require(info.countSuggestedBindings > 0);
    const Profile& profile = checked_profile(instance, info.interactionProfile);
    Dpads dpads(instance, profile, info.next);
    std::vector<Binding> bindings;
    for (const XrActionSuggestedBinding& suggested :
         checked_array(info.suggestedBindings, info.countSuggestedBindings)) {
        const auto& action = find<Action>(suggested.action).definition;
        require(!action->set->frozen, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
        Component component = checked_component(instance, profile, suggested.binding);
        // A valid path of the wrong type for the action is not an error; it just binds nothing.
        if (fit_to_action(component, action->type) && serves_user(*action, component.user)) {
            bindings.push_back({action, component, dpads.find(*action->set, component)});
        }
    }
    instance.suggested_bindings[&profile] = std::move(bindings);
    return XR_SUCCESS;
}

} // namespace

Component checked_component(const Instance& instance, const Profile& profile, XrPath path) {
    const std::string& name = instance.paths.text(path);
    const std::optional<Component> component = find_component(profile, name);
    if (!component || !instance.meets(component->source->needs)) {
        refuse(XR_ERROR_PATH_UNSUPPORTED,
               fmt::format("{} on {}{}", name, profile.path, component ? unmet(component->source->needs) : ""));
    }
    return *component;
}

void check_subaction_path(const Instance& instance, const std::vector<XrPath>& declared, XrPath path) {
    if (path != XR_NULL_PATH) {
        instance.paths.check_user_path(path);
        require(std::find(declared.begin(), declared.end(), path) != declared.end(), XR_ERROR_PATH_UNSUPPORTED);
    }
}

Commands actions_commands() {
    return {SIMULATOR_COMMAND(xrCreateActionSet), SIMULATOR_COMMAND(xrDestroyActionSet),
            SIMULATOR_COMMAND(xrCreateAction), SIMULATOR_COMMAND(xrDestroyAction),
            SIMULATOR_COMMAND(xrSuggestInteractionProfileBindings)};
}

} // namespace marionette::simulator
