// Attaching, syncing and reading a session's actions.

#include "engine/simulator/input.hpp"

#include "engine/simulator/session.hpp"

#include <algorithm>
#include <cctype>
#include <functional>

namespace marionette::simulator {
namespace {

/// For each set, the user paths for which it is active.
using ActiveSets = std::map<const SetDefinition*, std::array<bool, user_count>>;

bool is_attached(const SessionInput& input, const std::shared_ptr<const SetDefinition>& set) {
    return std::find(input.attached_sets.begin(), input.attached_sets.end(), set) != input.attached_sets.end();
}

/// The first profile that the program has bindings for at this user path, and that `suits`.
template <typename Predicate>
const Profile* first_suggested(const SessionInput& input, std::size_t user, Predicate suits) {
    const auto found = std::ranges::find_if(profiles(), [&](const Profile& profile) {
        return suits(profile) && input.suggested.contains(&profile) && profile.serves(user);
    });
    return found == profiles().end() ? nullptr : &*found;
}

/// A device is itself by the first of its profiles that the program knows, or else a simple controller.
const Profile* profile_of_device(const SessionInput& input, std::size_t user, std::span<const Profile* const> device) {
    if (!device.front()->serves(user)) {
        return nullptr;
    }
    const auto own = std::ranges::find_if(device, [&](const Profile* each) { return input.suggested.contains(each); });
    return own != device.end()
               ? *own
               : first_suggested(input, user, [](const Profile& profile) { return profile.path == simple_controller; });
}

/// The interaction profile that the program sees for the device at this user path.
const Profile* choose_profile(const Session& session, std::size_t user, const RigState& rig) {
    const SessionInput& input = session.input;
    const World& world = session.world;
    if (const std::optional<const Profile*>& forced = input.forced_devices[user]) {
        return *forced != nullptr ? profile_of_device(input, user, {&*forced, 1}) : nullptr;
    }
    if (user >= eyes_user) {
        const std::size_t slot = user - first_tracker_user;
        const bool exists = user == eyes_user ? world.headset.tracks_eyes()
                                              : slot < rig.trackers.size() && has_role(rig.trackers[slot]);
        return exists ? first_suggested(input, user, [](const Profile&) { return true; }) : nullptr;
    }
    const bool on_hand = user < both_sides.size();
    if (on_hand && !rig.hands[user].is_held) { // The controller is asleep or put down.
        return world.joints_of(user, rig.hands[user])
                   ? first_suggested(input, user, std::mem_fn(&Profile::is_bare_hand))
                   : nullptr;
    }
    if (!world.controllers.empty()) {
        return profile_of_device(input, user, world.controllers);
    }
    return on_hand ? first_suggested(input, user, [](const Profile& profile) { return !profile.is_bare_hand; })
                   : nullptr;
}

void update_profiles(Session& session, const RigState& rig) {
    SessionInput& input = session.input;
    const std::array before = input.profiles;
    for (std::size_t user = 0; user < user_count; ++user) {
        input.profiles[user] = choose_profile(session, user, rig);
    }
    if (input.profiles == before) {
        return;
    }
    input.bindings.clear(); // `states` dangles until update_states rebuilds it.
    for (const auto& [profile, bindings] : input.suggested) {
        std::copy_if(bindings.begin(), bindings.end(), std::back_inserter(input.bindings), [&](const Binding& each) {
            return input.profiles[each.component.user] == each.component.profile;
        });
    }
    session.instance.events.emplace_back(XrEventDataInteractionProfileChanged{
        XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED, nullptr, session.handle<XrSession>()});
}

XrResult xrAttachSessionActionSets(XrSession handle, const XrSessionActionSetsAttachInfo* attach_info) {
    auto& session = find<Session>(handle);
    const auto& info = checked(attach_info, XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO);
    SessionInput& input = session.input;
    require(info.countActionSets > 0);
    std::vector<std::shared_ptr<SetDefinition>> sets;
    for (XrActionSet set : checked_array(info.actionSets, info.countActionSets)) {
        sets.push_back(find<ActionSet>(set).definition);
    }
    require(input.attached_sets.empty(), XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    for (const auto& set : sets) {
        set->frozen = true;
        input.attached_sets.push_back(set);
    }
    input.suggested = session.instance.suggested_bindings;
    return XR_SUCCESS;
}

ActiveSets checked_active_sets(const Session& session, const XrActionsSyncInfo& info) {
    ActiveSets active;
    for (const XrActiveActionSet& entry : checked_array(info.activeActionSets, info.countActiveActionSets)) {
        const auto& set = find<ActionSet>(entry.actionSet).definition;
        require(is_attached(session.input, set), XR_ERROR_ACTIONSET_NOT_ATTACHED);
        check_subaction_path(session.instance, set->subaction_paths, entry.subactionPath);
        for (std::size_t user = 0; user < user_count; ++user) {
            if (entry.subactionPath == XR_NULL_PATH || Paths::user(entry.subactionPath) == user) {
                active[set.get()][user] = true;
            }
        }
    }
    return active;
}

/// A binding is live while its set is active, unless an active set of higher priority binds the same source.
bool is_live(const Binding& binding, const std::vector<Binding>& all, const ActiveSets& active) {
    const auto is_active = [&](const Binding& each) {
        const auto users = active.find(each.action->set.get());
        return users != active.end() && users->second[each.component.user];
    };
    return is_active(binding) && std::none_of(all.begin(), all.end(), [&](const Binding& rival) {
               return rival.action->set->priority > binding.action->set->priority &&
                      rival.component.user == binding.component.user &&
                      rival.component.source->path == binding.component.source->path && is_active(rival);
           });
}

/// Each d-pad moves on once in a sync, however many of its directions are bound.
glm::vec2 read_dpad(Session& session, const Binding& binding, const RigState& rig,
                    std::map<const Dpad*, DpadState>& before) {
    SessionInput& input = session.input;
    const Dpad& dpad = *binding.dpad;
    const DpadState& was = before[&dpad];
    const auto [state, is_new] = input.dpads.try_emplace(&dpad);
    if (is_new) {
        state->second = dpad.next_state(was, rig, input.forced_values);
    }
    const bool is_on = state->second.is_on(binding.component.name);
    const std::optional<XrHapticVibration>& pulse = is_on ? dpad.on_pulse : dpad.off_pulse;
    if (pulse && is_on != was.is_on(binding.component.name)) {
        log_pulse(session, binding.component.user, *binding.action, *pulse);
    }
    return {is_on, 0};
}

void update_states(Session& session, const ActiveSets& active, const RigState& rig, XrTime now) {
    SessionInput& input = session.input;
    const ControllerKind kind = session.world.headset.controller_kind;
    const auto previous = std::exchange(input.states, {});
    auto previous_dpads = std::exchange(input.dpads, {});
    for (const Binding& binding : input.bindings) {
        if (!is_live(binding, input.bindings, active)) {
            continue;
        }
        const Component& component = binding.component;
        const glm::vec2 value = binding.dpad
                                    ? read_dpad(session, binding, rig, previous_dpads)
                                    : read_component(component, binding.action->type, rig, kind, input.forced_values);
        if (binding.action->type == XR_ACTION_TYPE_POSE_INPUT) {
            input.first_users.try_emplace(binding.action.get(), component.user);
        }
        for (const std::size_t slot : {component.user, SessionInput::any_user}) {
            ActionState& state = input.states[binding.action.get()][slot];
            if (state.source == nullptr) {
                state.source = &component;
            }
            if (glm::length(value) > glm::length(state.value)) {
                state.value = value;
            }
        }
    }
    for (auto& [action, slots] : input.states) {
        const auto earlier = previous.find(action);
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            const ActionState before = earlier == previous.end() ? ActionState{} : earlier->second[slot];
            if (ActionState& state = slots[slot]; state.source != nullptr) {
                state.changed = before.source != nullptr && before.value != state.value;
                state.change_time = state.changed || before.source == nullptr ? now : before.change_time;
            }
        }
    }
}

XrResult xrSyncActions(XrSession handle, const XrActionsSyncInfo* sync_info) {
    auto& session = find<Session>(handle);
    const ActiveSets active = checked_active_sets(session, checked(sync_info, XR_TYPE_ACTIONS_SYNC_INFO));
    SessionInput& input = session.input;
    if (session.state != XR_SESSION_STATE_FOCUSED) {
        input.states.clear();
        input.dpads.clear();
        return session.loss == Loss::none ? XR_SESSION_NOT_FOCUSED : XR_SESSION_LOSS_PENDING;
    }
    const XrTime now = session.timeline.now();
    const RigState rig = session.timeline.rig_at(now);
    announce_trackers(session.instance, rig);
    update_profiles(session, rig);
    update_states(session, active, rig, now);
    return XR_SUCCESS;
}

const ActionDefinition& attached_action(const Session& session, XrAction handle) {
    const ActionDefinition& action = *find<Action>(handle).definition;
    require(is_attached(session.input, action.set), XR_ERROR_ACTIONSET_NOT_ATTACHED);
    return action;
}

ActionState requested_state(XrSession handle, const XrActionStateGetInfo* get_info, XrActionType type) {
    const auto& session = find<Session>(handle);
    const auto& info = checked(get_info, XR_TYPE_ACTION_STATE_GET_INFO);
    return session.input.state_of(checked_action(session, info.action, info.subactionPath, type), info.subactionPath);
}

template <typename Output>
XrResult write_state(const ActionState& state, decltype(Output::currentState) value, Output& output) {
    output.currentState = value;
    output.changedSinceLastSync = state.changed;
    output.lastChangeTime = state.change_time;
    output.isActive = state.source != nullptr;
    return XR_SUCCESS;
}

XrResult xrGetActionStateBoolean(XrSession session, const XrActionStateGetInfo* info, XrActionStateBoolean* output) {
    const ActionState state = requested_state(session, info, XR_ACTION_TYPE_BOOLEAN_INPUT);
    return write_state(state, state.value.x != 0, checked(output, XR_TYPE_ACTION_STATE_BOOLEAN));
}

XrResult xrGetActionStateFloat(XrSession session, const XrActionStateGetInfo* info, XrActionStateFloat* output) {
    const ActionState state = requested_state(session, info, XR_ACTION_TYPE_FLOAT_INPUT);
    return write_state(state, state.value.x, checked(output, XR_TYPE_ACTION_STATE_FLOAT));
}

XrResult xrGetActionStateVector2f(XrSession session, const XrActionStateGetInfo* info, XrActionStateVector2f* output) {
    const ActionState state = requested_state(session, info, XR_ACTION_TYPE_VECTOR2F_INPUT);
    return write_state(state, {state.value.x, state.value.y}, checked(output, XR_TYPE_ACTION_STATE_VECTOR2F));
}

XrResult xrGetActionStatePose(XrSession session, const XrActionStateGetInfo* info, XrActionStatePose* output) {
    const ActionState state = requested_state(session, info, XR_ACTION_TYPE_POSE_INPUT);
    checked(output, XR_TYPE_ACTION_STATE_POSE).isActive = state.source != nullptr;
    return XR_SUCCESS;
}

XrResult xrGetCurrentInteractionProfile(XrSession handle, XrPath user_path, XrInteractionProfileState* output) {
    const auto& session = find<Session>(handle);
    XrInteractionProfileState& state = checked(output, XR_TYPE_INTERACTION_PROFILE_STATE);
    require(!session.input.attached_sets.empty(), XR_ERROR_ACTIONSET_NOT_ATTACHED);
    Paths& paths = session.instance.paths;
    paths.check_user_path(user_path);
    const Profile* profile = session.input.profiles.at(Paths::user(user_path).value_or(0));
    state.interactionProfile = profile != nullptr ? paths.intern(profile->path) : XR_NULL_PATH;
    return XR_SUCCESS;
}

XrResult xrEnumerateBoundSourcesForAction(XrSession handle, const XrBoundSourcesForActionEnumerateInfo* info,
                                          std::uint32_t capacity, std::uint32_t* count, XrPath* output) {
    const auto& session = find<Session>(handle);
    const ActionDefinition& action =
        attached_action(session, checked(info, XR_TYPE_BOUND_SOURCES_FOR_ACTION_ENUMERATE_INFO).action);
    std::vector<XrPath> sources;
    for (const Binding& binding : session.input.bindings) {
        if (binding.action.get() == &action) {
            const XrPath source = session.instance.paths.intern(full_path(binding.component));
            if (std::find(sources.begin(), sources.end(), source) == sources.end()) {
                sources.push_back(source);
            }
        }
    }
    return write_array(sources, capacity, count, output);
}

std::string capitalised(std::string_view word) {
    std::string text(word);
    text.front() = static_cast<char>(std::toupper(text.front()));
    std::replace(text.begin(), text.end(), '_', ' ');
    return text;
}

XrResult xrGetInputSourceLocalizedName(XrSession handle, const XrInputSourceLocalizedNameGetInfo* get_info,
                                       std::uint32_t capacity, std::uint32_t* count, char* buffer) {
    const auto& session = find<Session>(handle);
    const auto& info = checked(get_info, XR_TYPE_INPUT_SOURCE_LOCALIZED_NAME_GET_INFO);
    require(!session.input.attached_sets.empty(), XR_ERROR_ACTIONSET_NOT_ATTACHED);
    const Component component = session.input.find_source(session.instance.paths.text(info.sourcePath));
    constexpr std::array<const char*, first_tracker_user> user_names{"Left Hand", "Right Hand", "Head",
                                                                     "Gamepad",   "Treadmill",  "Eyes"};
    const std::string_view user = user_paths[component.user];
    const std::string_view source = component.source->path;
    const std::array<std::pair<XrFlags64, std::string>, 3> parts{
        {{XR_INPUT_SOURCE_LOCALIZED_NAME_USER_PATH_BIT, component.user < user_names.size()
                                                            ? user_names[component.user]
                                                            : capitalised(user.substr(user.rfind('/') + 1))},
         {XR_INPUT_SOURCE_LOCALIZED_NAME_INTERACTION_PROFILE_BIT, std::string(component.profile->title)},
         {XR_INPUT_SOURCE_LOCALIZED_NAME_COMPONENT_BIT, capitalised(source.substr(source.find('/') + 1))}}};
    std::string name;
    XrFlags64 unknown_parts = info.whichComponents;
    for (const auto& [bit, words] : parts) {
        if ((info.whichComponents & bit) != 0) {
            name.append(name.empty() ? "" : " ").append(words);
        }
        unknown_parts &= ~bit;
    }
    require(!name.empty() && unknown_parts == 0);
    return write_string(name, capacity, count, buffer);
}

} // namespace

const ActionDefinition& checked_action(const Session& session, XrAction handle, XrPath subaction_path,
                                       XrActionType type) {
    const ActionDefinition& action = attached_action(session, handle);
    require(action.type == type, XR_ERROR_ACTION_TYPE_MISMATCH);
    check_subaction_path(session.instance, action.subaction_paths, subaction_path);
    return action;
}

Component SessionInput::find_source(std::string_view path) const {
    std::vector<const Profile*> candidates;
    candidates.reserve(user_count);
    for (std::size_t user = 0; user < user_count; ++user) {
        candidates.push_back(forced_devices[user].value_or(profiles[user]));
    }
    for (const Profile& profile : simulator::profiles()) {
        candidates.push_back(&profile);
    }
    for (const Profile* profile : candidates) {
        if (const auto component = profile != nullptr ? find_component(*profile, path) : std::nullopt) {
            return *component;
        }
    }
    throw CallError{XR_ERROR_PATH_UNSUPPORTED};
}

ActionState SessionInput::state_of(const ActionDefinition& action, XrPath subaction_path) const {
    const auto slots = states.find(&action);
    const auto slot = subaction_path == XR_NULL_PATH ? any_user : Paths::user(subaction_path);
    return slots != states.end() && slot ? slots->second[*slot] : ActionState{};
}

const Component* SessionInput::pose_source(const ActionDefinition& action, XrPath subaction_path) const {
    const auto first = first_users.find(&action);
    const bool sticks = subaction_path == XR_NULL_PATH && first != first_users.end();
    return state_of(action, sticks ? Paths::of_user(first->second) : subaction_path).source;
}

Commands input_commands() {
    return {SIMULATOR_COMMAND(xrAttachSessionActionSets),      SIMULATOR_COMMAND(xrSyncActions),
            SIMULATOR_COMMAND(xrGetActionStateBoolean),        SIMULATOR_COMMAND(xrGetActionStateFloat),
            SIMULATOR_COMMAND(xrGetActionStateVector2f),       SIMULATOR_COMMAND(xrGetActionStatePose),
            SIMULATOR_COMMAND(xrGetCurrentInteractionProfile), SIMULATOR_COMMAND(xrEnumerateBoundSourcesForAction),
            SIMULATOR_COMMAND(xrGetInputSourceLocalizedName)};
}

} // namespace marionette::simulator
