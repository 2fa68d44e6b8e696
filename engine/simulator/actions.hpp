#pragma once

#include "engine/simulator/components.hpp"

#include <map>
#include <memory>
#include <string>

namespace marionette::simulator {

struct Dpad;
struct Instance;
struct Session;

// Bindings and spaces must keep working after their action's handle is destroyed, so the definitions are shared.

struct SetDefinition {
    std::uint32_t priority = 0;
    bool frozen = false;                 ///< It has been attached to a session.
    std::vector<XrPath> subaction_paths; ///< Those of all its actions.
};

struct ActionDefinition {
    std::shared_ptr<const SetDefinition> set;
    XrActionType type = XR_ACTION_TYPE_BOOLEAN_INPUT;
    std::vector<XrPath> subaction_paths;
    std::string name;
};

struct Binding {
    std::shared_ptr<const ActionDefinition> action;
    Component component;
    std::shared_ptr<const Dpad> dpad; ///< If the component is one of its directions.
};

using SuggestedBindings = std::map<const Profile*, std::vector<Binding>>;

struct Names {
    std::string name;
    std::string localized;
};

struct ActionSet;

struct Action : Object {
    ActionSet* set = nullptr;
    Names names;
    std::shared_ptr<const ActionDefinition> definition;
};

struct ActionSet : Object {
    Instance* instance = nullptr;
    Names names;
    std::shared_ptr<SetDefinition> definition;
    std::vector<std::unique_ptr<Action>> actions;
};

/// Throws if the action is not attached to the session, has another type, or lacks the subaction path.
const ActionDefinition& checked_action(const Session& session, XrAction handle, XrPath subaction_path,
                                       XrActionType type);

/// What a binding path names in that profile. Throws if it has no such thing, or the instance has not enabled it.
Component checked_component(const Instance& instance, const Profile& profile, XrPath path);

/// Throws unless `path` is null or one of `declared`.
void check_subaction_path(const Instance& instance, const std::vector<XrPath>& declared, XrPath path);

} // namespace marionette::simulator
