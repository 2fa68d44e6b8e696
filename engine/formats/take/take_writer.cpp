#include "engine/formats/take/take_writer.hpp"

#include "engine/formats/io/json_text.hpp"
#include "engine/formats/profile_file.hpp"
#include "engine/formats/take/take_names.hpp"
#include "engine/platform/log.hpp"

#include <fmt/format.h>

#include <utility>

namespace marionette::formats {
namespace {

template <typename Value>
void add_if_changed(JsonObject& object, std::string_view key, const Value& value, const Value& before) {
    if (value != before) {
        object.push_back({key, value});
    }
}

JsonValue palm_json(const HandInput& hand) {
    return hand.palm ? JsonValue(*hand.palm) : JsonValue();
}

/// Those that a runtime makes from a real controller would make a recording ten times as large, and move only fingers.
const HandJoints* seen_joints(const HandInput& hand) {
    return hand.joints && !hand.palm ? &*hand.joints : nullptr;
}

void add_buttons(JsonObject& object, const Buttons& now, const Buttons& was) {
    // As doubles, which read back to the very same floats.
    add_if_changed<double>(object, "trigger", now.trigger, was.trigger);
    add_if_changed<double>(object, "squeeze", now.squeeze, was.squeeze);
    add_if_changed<std::array<double, 2>>(object, "stick", {now.stick.x, now.stick.y}, {was.stick.x, was.stick.y});
    add_if_changed(object, "primary", now.primary, was.primary);
    add_if_changed(object, "secondary", now.secondary, was.secondary);
    add_if_changed(object, "menu", now.menu, was.menu);
}

/// Adds the value whenever there is one, and null when it goes.
template <typename Value>
void add_while_given(JsonObject& object, std::string_view key, const std::optional<Value>& value,
                     const std::optional<Value>& before) {
    if (value || before) {
        object.push_back({key, value ? JsonValue(*value) : JsonValue()});
    }
}

JsonObject controller_json(const ControllerState& hand, const ControllerState& before) {
    JsonObject object{{"position", hand.grip.position}, {"orientation", hand.grip.orientation}};
    add_if_changed(object, "tracked", hand.tracked, before.tracked);
    add_if_changed(object, "estimated", hand.estimated, before.estimated);
    add_buttons(object, hand.buttons, before.buttons);
    if (hand.aim) {
        object.push_back({"aim", *hand.aim});
    }
    add_while_given(object, "palm", hand.palm, before.palm);
    add_while_given(object, "joints", hand.joints, before.joints);
    return object;
}

void add_incident(JsonObject& line, const protocol::Incident& incident) {
    using Kind = protocol::Incident::Kind;
    const auto add = [&](std::string_view key, const JsonValue& value) {
        std::erase_if(line, [&](const JsonMember& member) { return member.key == key; }); // A key may not repeat.
        line.push_back({key, value});
    };
    switch (incident.kind) {
    case Kind::recentre:
        return add("recentre", true);
    case Kind::stage_moved:
        return add("stage_moved", true);
    case Kind::wrong_period:
        return add("period", incident.seconds);
    case Kind::bad_time:
        return add("bad_time", incident.seconds);
    case Kind::session_loss:
        return add("lose", "session");
    case Kind::instance_loss:
        return add("lose", "instance");
    case Kind::late_frame: // The lines' own times show it.
    case Kind::exit:       // The take ends there.
        return;
    }
}

JsonObject hand_json(const HandInput& hand, const HandInput& before, bool first) {
    JsonObject object{{"position", hand.grip.position}, {"orientation", hand.grip.orientation}, {"aim", hand.aim}};
    add_if_changed(object, "tracked", hand.tracked, first || before.tracked);
    add_if_changed(object, "estimated", hand.estimated, before.estimated);
    if (palm_json(hand).text != palm_json(before).text) {
        object.push_back({"palm", palm_json(hand)});
    }
    add_buttons(object, hand.buttons, before.buttons);
    if (const HandJoints* joints = seen_joints(hand); joints != nullptr || seen_joints(before) != nullptr) {
        object.push_back({"joints", joints != nullptr ? JsonValue(*joints) : JsonValue()});
    }
    return object;
}

JsonObject command_json(const Command& command) {
    const auto to_json = []<typename Value>(const Value& value) {
        if constexpr (std::is_same_v<Value, std::monostate>) {
            return JsonValue();
        } else {
            return JsonValue(value);
        }
    };
    return {{"command", command.name}, {"value", std::visit(to_json, command.value)}};
}

JsonObject tracker_json(const TrackerState& tracker, const TrackerState& before) {
    JsonObject object{{"position", tracker.pose.position}, {"orientation", tracker.pose.orientation}};
    add_if_changed(object, "tracked", tracker.tracked, !before.exists || before.tracked);
    add_if_changed(object, "estimated", tracker.estimated, before.estimated);
    add_if_changed<std::string_view>(object, "serial", tracker.serial.data(), before.serial.data());
    return object;
}

void add_trackers(JsonObject& line, const TrackerStates& trackers, const TrackerStates& before) {
    for (std::size_t slot = 0; slot < trackers.size(); ++slot) {
        if (trackers[slot].exists) {
            line.push_back({tracker_names[slot], tracker_json(trackers[slot], before[slot])});
        }
    }
}

std::string line_text(JsonObject line, const std::optional<PerformerPose>& pose) {
    if (pose) {
        JsonObject performer{{"left", pose->arms[left]}, {"right", pose->arms[right]}};
        if (pose->body) {
            performer.push_back({"body", *pose->body});
        }
        line.push_back({"performer", performer});
    }
    return JsonValue(line).text + "\n";
}

} // namespace

bool RecordingLimit::admits(double time) {
    const bool fits = ++lines_ <= max_take_lines && time <= max_take_time;
    if (!fits && !std::exchange(is_full_, true)) {
        platform::log_warning(fmt::format("the recording ends here, at a take's limit of {} lines or {} seconds",
                                          max_take_lines, max_take_time));
    }
    return fits;
}

std::string simulator_recording_header(double refresh_rate) {
    const JsonObject recording{{"by_simulator", true}};
    return line_text({{"version", newest_take_version}, {"rate", refresh_rate}, {"recording", recording}}, {});
}

std::string simulator_recording_line(const SimulatedMoment& moment, const SimulatedMoment& before) {
    const RigState& rig = moment.rig;
    const protocol::Conditions& now = moment.conditions;
    const protocol::Conditions& was = before.conditions;
    JsonObject head{{"position", rig.head.position}, {"orientation", rig.head.orientation}};
    add_if_changed(head, "tracked", rig.head_tracked, before.rig.head_tracked);
    add_while_given(head, "gaze", rig.gaze, before.rig.gaze);
    JsonObject line{{"t", moment.time}, {"head", head}};
    for (const std::size_t side : both_sides) {
        JsonObject hand = controller_json(rig.hands[side], before.rig.hands[side]);
        add_if_changed(hand, "asleep", now.asleep[side], was.asleep[side]);
        line.push_back({side_names[side], hand});
    }
    add_trackers(line, rig.trackers, before.rig.trackers);
    add_if_changed(line, "session", attention_names[static_cast<std::size_t>(now.attention)],
                   attention_names[static_cast<std::size_t>(was.attention)]);
    add_if_changed(line, "worn", now.worn, was.worn);
    add_if_changed(line, "jitter", now.jitter, was.jitter);
    add_if_changed(line, "latency", now.latency, was.latency);
    add_if_changed(line, "refresh_rate", moment.refresh_rate, before.refresh_rate);
    for (const protocol::Incident& incident : moment.incidents) {
        add_incident(line, incident);
    }
    return line_text(std::move(line), {});
}

void TakeRecorder::begin(const RecordingSetup& setup) {
    JsonObject recording{{"panel_scale", setup.panel_scale},
                         {"window", setup.window},
                         {"mouse_is_user", setup.mouse_is_user},
                         {"panel_in_room", setup.panel_in_room},
                         {"remeasures", setup.remeasures}};
    if (setup.profile) {
        recording.push_back({"profile", JsonValue::raw(profile_json(*setup.profile))});
    }
    header_ = line_text({{"version", newest_take_version}, {"recording", recording}}, {});
    last_.focused = last_.head_tracked = true;
}

void TakeRecorder::add(const Input& input, std::span<const Command> commands,
                       const std::optional<PerformerPose>& performer) {
    if (!limit_.admits(input.time)) {
        return;
    }
    JsonObject head{{"position", input.head.position}, {"orientation", input.head.orientation}};
    add_if_changed(head, "tracked", input.head_tracked, last_.head_tracked);
    JsonObject line{{"t", input.time}, {"head", head}};
    for (const std::size_t side : both_sides) {
        line.push_back({side_names[side], hand_json(input.hands[side], last_.hands[side], !header_.empty())});
    }
    add_trackers(line, input.trackers, last_.trackers);
    if (input.focused != last_.focused) {
        line.push_back({"session", input.focused ? "focused" : "visible"});
    }
    add_if_changed(line, "worn", input.worn, last_.worn);
    add_if_changed(line, "recentre", input.recentred, false);
    add_if_changed(line, "stage_moved", input.space_moved, false);
    std::vector<JsonObject> desk;
    std::ranges::transform(opening_, std::back_inserter(desk), command_json);
    opening_.clear();
    std::ranges::transform(commands, std::back_inserter(desk), command_json);
    if (!desk.empty()) {
        line.push_back({"desk", desk});
    }
    file_.write(std::exchange(header_, {}) + line_text(std::move(line), performer));
    last_ = input;
}

std::string performance_text(const Take& take) {
    std::string text = line_text({{"version", newest_take_version}}, {});
    for (const double time : take.line_times) {
        const RigState rig = take.rig_at(time);
        JsonObject line{
            {"t", time}, {"head", rig.head}, {"left", rig.hands[left].grip}, {"right", rig.hands[right].grip}};
        add_trackers(line, rig.trackers, {});
        text += line_text(std::move(line), take.performer_at(time));
    }
    return text;
}

} // namespace marionette::formats
