#pragma once

#include "engine/simulator/profiles.hpp"

#include <map>
#include <memory>
#include <string>

namespace marionette::simulator {

struct Instance;
struct Session;

// Bindings and spaces go on working after the handles of their actions are destroyed, so they share definitions.

struct SetDefinition {
    std::uint32_t priority = 0;
    bool frozen = false;                 ///< It has been attached to a session.
    std::vector<XrPath> subaction_paths; ///< Those of all its actions.
};

struct ActionDefinition {
    std::shared_ptr<const SetDefinition> set;
    XrActionType type = XR_ACTION_TYPE_BOOLEAN_INPUT;
    std::vector<XrPath> subaction_paths;
};

struct Binding {
    std::shared_ptr<const ActionDefinition> action;
    Component component;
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

/// Refuses an action that is not attached to the session, is of another type, or lacks the subaction path.
const ActionDefinition& checked_action(const Session& session, XrAction handle, XrPath subaction_path,
                                       XrActionType type);

/// Refuses a path that is neither null nor among those `declared`.
void check_subaction_path(const Instance& instance, const std::vector<XrPath>& declared, XrPath path);

} // namespace marionette::simulator
