#include "engine/formats/take/take_line.hpp"

#include "engine/formats/profile_file.hpp"
#include "engine/formats/take/take_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace marionette::formats {
namespace {

constexpr double min_rate = 1;
constexpr double max_rate = 10'000;
constexpr double max_coordinate = 1'000'000; // Metres.
constexpr double max_jitter = 1;             // Metres.
constexpr double max_period = 1e9;           // Seconds.

double within(double number, std::string_view name, double least, double most) {
    if (number < least || number > most) {
        throw Failure(fmt::format("{} must be from {} to {}, not {}", name, least, most, number));
    }
    return number;
}

double read_within(const Json& value, std::string_view name, double least, double most) {
    return within(read_number(value, name).or_throw(), name, least, most);
}

Vec3 read_position(const Json& value, std::string_view name) {
    const Vec3 position = read_vec3(value, name).or_throw();
    for (const double coordinate : {position.x, position.y, position.z}) {
        within(coordinate, name, -max_coordinate, max_coordinate);
    }
    return position;
}

/// The place of `value` among `names`.
std::size_t read_name(const Json& value, std::string_view name, std::span<const std::string_view> names) {
    const std::string given = value.is_string() ? value.get<std::string>() : "";
    if (const auto found = std::find(names.begin(), names.end(), given); found != names.end()) {
        return static_cast<std::size_t>(found - names.begin());
    }
    throw Failure(fmt::format(R"({} must be "{}" or "{}", not {})", name,
                              fmt::join(names.first(names.size() - 1), R"(", ")"), names.back(), describe(value)));
}

std::string read_text(const Json& value, std::string_view name) {
    if (!value.is_string()) {
        throw Failure(fmt::format("{} must be text in quotes, not {}", name, describe(value)));
    }
    return value.get<std::string>();
}

void check_list(const Json& value, std::string_view name, std::size_t size, std::string_view shape) {
    if (!value.is_array() || value.size() != size) {
        throw Failure(fmt::format("{} must be a list of {} {}, not {}", name, size, shape, describe(value)));
    }
}

Rigid read_pose(const Json& value, const std::string& name) {
    check_keys(value, name, {"position", "orientation"}).or_throw();
    if (value.size() != 2) {
        throw Failure(fmt::format("{} needs both a position and an orientation", name));
    }
    return {read_position(value["position"], name + ".position"),
            read_quaternion(value["orientation"], name + ".orientation").or_throw()};
}

std::optional<HandJoints> read_joints(const Json& value, const std::string& name) {
    if (value.is_null()) {
        return std::nullopt;
    }
    HandJoints joints;
    check_list(value, name, joints.size(), "poses, or null");
    for (std::size_t i = 0; i < joints.size(); ++i) {
        joints[i] = read_pose(value[i], fmt::format("{}[{}]", name, i));
    }
    return joints;
}

/// The value to change for a key at `time`, which starts as a copy of the one before.
template <typename T>
T& changed_at(TakeTrack<T>& track, double time) {
    if (track.empty() || track.back().time != time) {
        track.push_back({time, track.empty() ? T{} : track.back().value});
    }
    return track.back().value;
}

float read_pull(const Json& value, std::string_view name) {
    return static_cast<float>(value.is_boolean() ? value.get<bool>() : read_within(value, name, 0, 1));
}

glm::vec2 read_stick(const Json& value, std::string_view name) {
    std::array<double, 2> xy{};
    read_numbers(value, name, "[x, y]", xy).or_throw();
    return {within(xy[0], name, -1, 1), within(xy[1], name, -1, 1)};
}

void read_button(const std::string& key, const Json& value, std::string_view name, Buttons& buttons) {
    if (key == "trigger" || key == "squeeze") {
        (key == "trigger" ? buttons.trigger : buttons.squeeze) = read_pull(value, name);
    } else if (key == "stick") {
        buttons.stick = read_stick(value, name);
    } else {
        bool& pressed = key == "primary" ? buttons.primary : key == "secondary" ? buttons.secondary : buttons.menu;
        pressed = read_flag(value, name).or_throw();
    }
}

void read_device(const Json& line, std::string_view device_name, const std::vector<std::string_view>& keys, double time,
                 DeviceTracks& device) {
    const auto object = line.find(std::string(device_name));
    if (object == line.end()) {
        return;
    }
    check_keys(*object, device_name, keys).or_throw();
    device.given = true;
    for (const auto& item : object->items()) {
        const std::string name = fmt::format("{}.{}", device_name, item.key());
        if (item.key() == "position") {
            device.position.push_back({time, read_position(item.value(), name)});
        } else if (item.key() == "orientation") {
            device.orientation.push_back({time, read_quaternion(item.value(), name).or_throw()});
        } else if (item.key() == "tracked") {
            device.tracked.push_back({time, read_flag(item.value(), name).or_throw()});
        } else if (item.key() == "aim") {
            device.aim.push_back({time, read_pose(item.value(), name)});
        } else if (item.key() == "palm") {
            device.palm.push_back(
                {time, item.value().is_null() ? std::nullopt : std::optional(read_pose(item.value(), name))});
        } else if (item.key() == "estimated") {
            device.estimated.push_back({time, read_flag(item.value(), name).or_throw()});
        } else if (item.key() == "serial") {
            changed_at(device.serial, time) = to_serial(read_text(item.value(), name));
        } else if (item.key() == "gaze") {
            device.gaze.push_back(
                {time, item.value().is_null() ? std::nullopt : std::optional(read_position(item.value(), name))});
        } else if (item.key() == "bare") {
            device.bare.push_back({time, read_flag(item.value(), name).or_throw()});
        } else if (item.key() == "joints") {
            device.joints.push_back({time, read_joints(item.value(), name)});
        } else if (item.key() != "asleep") {
            read_button(item.key(), item.value(), name, changed_at(device.buttons, time));
        }
    }
}

void read_conditions(const Json& line, double time, Take& take) {
    if (line.contains("session")) {
        const auto attention = static_cast<protocol::Attention>(read_name(line["session"], "session", attention_names));
        if (attention != take.attention_at(time)) {
            take.attention.push_back({time, attention});
        }
    }
    if (line.contains("worn")) {
        changed_at(take.conditions, time).worn = read_flag(line["worn"], "worn").or_throw();
    }
    if (line.contains("jitter")) {
        changed_at(take.conditions, time).jitter = read_within(line["jitter"], "jitter", 0, max_jitter);
    }
    if (line.contains("latency")) {
        changed_at(take.conditions, time).latency = read_within(line["latency"], "latency", 0, protocol::max_latency);
    }
    for (const std::size_t side : both_sides) {
        if (const auto hand = line.find(std::string(side_names[side]));
            hand != line.end() && hand->contains("asleep")) {
            changed_at(take.conditions, time).asleep[side] = read_flag((*hand)["asleep"], "asleep").or_throw();
        }
    }
}

void read_incidents(const Json& line, double time, Take& take) {
    using Kind = protocol::Incident::Kind;
    for (const auto& [key, kind] : {std::pair{"recentre", Kind::recentre}, {"stage_moved", Kind::stage_moved}}) {
        if (line.contains(key) && read_flag(line[key], key).or_throw()) {
            take.incidents.push_back({time, {kind}});
        }
    }
    if (line.contains("late")) {
        take.incidents.push_back({time, {Kind::late_frame, read_within(line["late"], "late", 0, max_take_time)}});
    }
    if (line.contains("bad_time")) {
        take.incidents.push_back({time, {Kind::bad_time, read_within(line["bad_time"], "bad_time", 0, max_take_time)}});
    }
    if (line.contains("period")) {
        take.incidents.push_back({time, {Kind::wrong_period, read_within(line["period"], "period", 0, max_period)}});
    }
    if (line.contains("lose")) {
        constexpr std::array<std::string_view, 2> losses{"session", "instance"};
        const bool session = read_name(line["lose"], "lose", losses) == 0;
        take.incidents.push_back({time, {session ? Kind::session_loss : Kind::instance_loss}});
    }
}

CommandValue read_command_value(const Json& value) {
    if (value.is_null()) {
        return {};
    }
    if (value.is_boolean() || value.is_string()) {
        return value.is_boolean() ? CommandValue(value.get<bool>()) : CommandValue(value.get<std::string>());
    }
    if (value.is_object()) {
        throw Failure("a command's value must be text, true, false, a number, or a list of numbers");
    }
    if (!value.is_array()) {
        return read_number(value, "value").or_throw();
    }
    std::vector<double> numbers(value.size());
    read_numbers(value, "value", "of numbers", numbers).or_throw();
    return numbers;
}

UiEvent read_ui_event(const Json& value) {
    using Type = UiEvent::Type;
    check_keys(value, "an entry of desk",
               {"command", "value", "press", "release", "hold", "pointer", "pressed", "drop", "scene"})
        .or_throw();
    const auto is = [&](const char* key, const char* companion = nullptr) {
        return value.contains(key) && value.size() == (companion != nullptr && value.contains(companion) ? 2 : 1);
    };
    if (is("command", "value")) {
        return {.type = Type::command,
                .command = {read_text(value["command"], "command"), read_command_value(value.value("value", Json()))}};
    }
    if (is("drop") || is("scene")) {
        return {.type = Type::command,
                .command = {is("drop") ? "open" : "scene", read_text(value.front(), value.begin().key())}};
    }
    if (is("press") || is("release")) {
        return {is("press") ? Type::press : Type::release,
                static_cast<Key>(read_name(value.front(), value.begin().key(), key_names))};
    }
    if (is("hold")) {
        return {.type = Type::hold, .seconds = read_within(value.front(), "hold", 0, max_take_time)};
    }
    if (!is("pointer", "pressed")) {
        throw Failure("an entry of desk needs just one of command, press, release, hold, pointer, drop and scene");
    }
    UiEvent event{.pressed = read_flag(value.value("pressed", Json(false)), "pressed").or_throw()};
    if (std::array<double, 2> xy{}; !value["pointer"].is_null()) {
        read_numbers(value["pointer"], "pointer", "[x, y]", xy).or_throw();
        event.pointer = {xy[0], xy[1]};
    }
    return event;
}

std::vector<UiEvent> read_desk(const Json& value, const LineReader& lines) {
    if (!value.is_array()) {
        throw Failure(fmt::format(R"(desk must be a list such as [{{"press": "d"}}], not {})", describe(value)));
    }
    std::vector<UiEvent> events;
    for (const Json& entry : value) {
        if (UiEvent& event = events.emplace_back(read_ui_event(entry)); event.type == UiEvent::Type::command) {
            event.origin = lines.error("").message;
        }
    }
    return events;
}

template <std::size_t Count>
std::array<Vec3, Count> read_positions(const Json& value, const std::string& name, std::string_view which) {
    std::array<Vec3, Count> positions{};
    check_list(value, name, Count, fmt::format("positions: {}", which));
    for (std::size_t i = 0; i < Count; ++i) {
        positions[i] = read_position(value[i], name);
    }
    return positions;
}

PerformerPose read_performer(const Json& value) {
    check_keys(value, "performer", {"left", "right", "body"}).or_throw();
    PerformerPose pose;
    for (const std::size_t side : both_sides) {
        const std::string key(side_names[side]);
        pose.arms[side] =
            read_positions<3>(value.value(key, Json()), "performer." + key, "the shoulder, the elbow and the wrist");
    }
    if (value.contains("body")) {
        pose.body = read_positions<9>(value["body"], "performer.body", "the head, and each hip, knee, ankle and toes");
    }
    return pose;
}

RecordingSetup read_recording(const Json& value) {
    check_keys(value, "recording",
               {"panel_scale", "window", "mouse_is_user", "panel_in_room", "profile", "remeasures", "by_simulator"})
        .or_throw();
    std::string bad_key;
    const auto flag = [&](const char* key) { return value.contains(key) && read_flag(value[key], key).or_throw(); };
    return {read_within(value.value("panel_scale", Json(1)), "panel_scale", 0.25, 8),
            flag("window"),
            flag("mouse_is_user"),
            flag("panel_in_room"),
            value.contains("profile") ? std::optional(profile_from_json(value["profile"], bad_key).or_throw())
                                      : std::nullopt,
            flag("remeasures"),
            flag("by_simulator")};
}

} // namespace

bool is_header(const Json& line) {
    return line.contains("version") || line.contains("rate") || line.contains("recording");
}

void read_header(const Json& line, Take& take) {
    // The version comes first, since a newer one may bring keys that this one does not know.
    if (line.contains("version")) {
        const double version = read_number(line["version"], "version").or_throw();
        if (version > newest_take_version) {
            throw Failure(
                fmt::format("this take is version {}, and this Marionette reads up to version {}; update Marionette",
                            version, newest_take_version));
        }
        if (version < 1 || version != std::floor(version)) {
            throw Failure(
                fmt::format("version must be a whole number from 1 to {}, not {}", newest_take_version, version));
        }
    }
    check_keys(line, "the header", {"version", "rate", "recording"}).or_throw();
    if (line.contains("recording")) {
        take.recording = read_recording(line["recording"]);
    }
    if (line.contains("rate")) {
        take.rate = read_rate(line["rate"]);
    }
}

double read_rate(const Json& value) {
    return read_within(value, "rate", min_rate, max_rate);
}

std::vector<std::string_view> change_keys_and(std::vector<std::string_view> others) {
    others.insert(others.end(), {"head", "left", "right", "session", "jitter", "latency", "recentre", "stage_moved",
                                 "late", "period", "lose", "worn", "bad_time"});
    others.insert(others.end(), tracker_names.begin(), tracker_names.end());
    return others;
}

void read_changes(const Json& line, double time, Take& take) {
    static const std::vector<std::string_view> head_keys{"position", "orientation", "tracked", "gaze"};
    static const std::vector<std::string_view> tracker_keys{"position", "orientation", "tracked", "estimated",
                                                            "serial"};
    static const std::vector<std::string_view> hand_keys{
        "position", "orientation", "tracked", "trigger", "squeeze", "stick", "primary",  "secondary",
        "menu",     "aim",         "joints",  "bare",    "asleep",  "palm",  "estimated"};
    read_device(line, "head", head_keys, time, take.head);
    for (const std::size_t side : both_sides) {
        read_device(line, side_names[side], hand_keys, time, take.hands[side]);
    }
    for (std::size_t slot = 0; slot < take.trackers.size(); ++slot) {
        DeviceTracks& tracker = take.trackers[slot];
        read_device(line, tracker_names[slot], tracker_keys, time, tracker);
        if (tracker.given && tracker.serial.empty()) {
            tracker.serial.push_back({time});
        }
    }
    read_conditions(line, time, take);
    read_incidents(line, time, take);
}

void read_moment(const Json& line, const LineReader& lines, Take& take) {
    static const std::vector<std::string_view> line_keys = change_keys_and({"t", "desk", "performer", "refresh_rate"});
    if (is_header(line)) {
        throw Failure("version and rate belong on the first line only");
    }
    check_keys(line, "the line", line_keys).or_throw();
    if (!line.contains("t")) {
        throw Failure(R"(the line has no time; add "t", in seconds)");
    }
    const double time = read_within(line["t"], "t", 0, max_take_time);
    if (time < take.duration) {
        throw Failure(fmt::format("time goes backwards, from {} to {}; put the lines in order", take.duration, time));
    }
    take.duration = time;
    if (take.line_times.empty() || time > take.line_times.back() + take_time_tolerance) {
        take.line_times.push_back(time);
        take.line_counts.push_back(0);
    }
    ++take.line_counts.back();
    read_changes(line, time, take);
    if (line.contains("refresh_rate")) {
        if (!take.is_simulator_recording()) {
            throw Failure(R"(refresh_rate is only for the simulator's recordings; put "rate" on the first line)");
        }
        take.refresh_rates.push_back({time, read_within(line["refresh_rate"], "refresh_rate", min_rate, max_rate)});
    }
    if (line.contains("desk")) {
        take.desk.push_back({time, read_desk(line["desk"], lines)});
    }
    if (line.contains("performer")) {
        take.performer.push_back({time, read_performer(line["performer"])});
    }
}

} // namespace marionette::formats
