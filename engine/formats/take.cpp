#include "engine/formats/take.hpp"

#include "engine/formats/json_lines.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace marionette {
namespace {

constexpr int newest_version = 1;
constexpr double min_rate = 1;
constexpr double max_rate = 10'000;
constexpr double max_time = 86'400;          // Seconds: a day.
constexpr double max_coordinate = 1'000'000; // Metres.
constexpr std::size_t max_lines = 5'000'000;

template <typename T>
auto first_key_after(const TakeTrack<T>& track, double time) {
    return std::upper_bound(track.begin(), track.end(), time + take_time_tolerance,
                            [](double moment, const TakeKey<T>& key) { return moment < key.time; });
}

template <typename T>
T held(const TakeTrack<T>& track, double time, const T& before_first) {
    const auto next = first_key_after(track, time);
    return next == track.begin() ? before_first : std::prev(next)->value;
}

Vec3 between(const Vec3& from, const Vec3& to, double share) {
    return from + (to - from) * share;
}

Quat between(const Quat& from, const Quat& to, double share) {
    return glm::normalize(glm::slerp(from, to, share));
}

template <typename T>
T interpolated(const TakeTrack<T>& track, double time, const T& never_given) {
    const auto next = first_key_after(track, time);
    if (next == track.begin()) {
        return track.empty() ? never_given : next->value;
    }
    const TakeKey<T>& last = *std::prev(next);
    if (next == track.end() || time <= last.time) {
        return last.value;
    }
    return between(last.value, next->value, (time - last.time) / (next->time - last.time));
}

Rigid pose_at(const DeviceTracks& device, double time, const Rigid& rest) {
    if (!device.given) {
        return rest;
    }
    return {interpolated(device.position, time, rest.position),
            interpolated(device.orientation, time, Rigid{}.orientation)};
}

// The readers below throw a Failure with the cause, and read_take adds the place.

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

void read_device(const Json& line, const char* device_name, const std::vector<std::string_view>& keys, double time,
                 DeviceTracks& device) {
    const auto object = line.find(device_name);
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
        } else {
            if (device.buttons.empty() || device.buttons.back().time != time) {
                device.buttons.push_back({time, held(device.buttons, time, {})});
            }
            read_button(item.key(), item.value(), name, device.buttons.back().value);
        }
    }
}

Attention read_attention(const Json& value) {
    if (value == "focused") {
        return Attention::focused;
    }
    if (value == "visible") {
        return Attention::visible;
    }
    if (value == "stopped") {
        return Attention::stopped;
    }
    throw Failure(fmt::format(R"(session must be "focused", "visible" or "stopped", not {})", describe(value)));
}

bool is_header(const Json& line) {
    return line.contains("version") || line.contains("rate");
}

void read_header(const Json& line, Take& take) {
    // The version comes first, since a newer one may bring keys that this one does not know.
    if (line.contains("version")) {
        const double version = read_number(line["version"], "version").or_throw();
        if (version > newest_version) {
            throw Failure(
                fmt::format("this take is version {}, and this Marionette reads version {}; update Marionette", version,
                            newest_version));
        }
        if (version != newest_version) {
            throw Failure(fmt::format("version must be {}, not {}", newest_version, version));
        }
    }
    check_keys(line, "the header", {"version", "rate"}).or_throw();
    if (line.contains("rate")) {
        take.rate = read_within(line["rate"], "rate", min_rate, max_rate);
    }
}

void read_moment(const Json& line, Take& take) {
    static const std::vector<std::string_view> line_keys{"t", "head", "left", "right", "session"};
    static const std::vector<std::string_view> head_keys{"position", "orientation", "tracked"};
    static const std::vector<std::string_view> hand_keys{"position", "orientation", "tracked",   "trigger", "squeeze",
                                                         "stick",    "primary",     "secondary", "menu"};
    if (is_header(line)) {
        throw Failure("version and rate belong on the first line only");
    }
    check_keys(line, "the line", line_keys).or_throw();
    if (!line.contains("t")) {
        throw Failure(R"(the line has no time; add "t", in seconds)");
    }
    const double time = read_within(line["t"], "t", 0, max_time);
    if (time < take.duration) {
        throw Failure(fmt::format("time goes backwards, from {} to {}; put the lines in order", take.duration, time));
    }
    take.duration = time;
    read_device(line, "head", head_keys, time, take.head);
    for (const std::size_t side : both_sides) {
        read_device(line, side_names[side], hand_keys, time, take.hands[side]);
    }
    if (line.contains("session")) {
        if (const Attention attention = read_attention(line["session"]); attention != take.attention_at(time)) {
            take.attention.push_back({time, attention});
        }
    }
}

} // namespace

RigState Take::rig_at(double time) const {
    RigState rig = standing_rig();
    rig.head = pose_at(head, time, rig.head);
    rig.head_tracked = held(head.tracked, time, true);
    for (const std::size_t side : both_sides) {
        rig.hands[side] = {pose_at(hands[side], time, rig.hands[side].grip), held(hands[side].buttons, time, {}),
                           held(hands[side].tracked, time, true)};
    }
    return rig;
}

Attention Take::attention_at(double time) const {
    return held(attention, time, Attention::focused);
}

std::optional<double> Take::next_attention_change(double after) const {
    const auto next = first_key_after(attention, after);
    return next == attention.end() ? std::nullopt : std::optional(next->time);
}

Result<Take> read_take(const std::filesystem::path& path) {
    auto lines = LineReader::open(path);
    if (!lines) {
        return lines.error();
    }
    Take take;
    Json line;
    std::size_t moments = 0;
    for (bool first = true;; first = false) {
        const Result<bool> more = read_json_line(*lines, line);
        if (!more) {
            return more.error();
        }
        if (!*more) {
            break;
        }
        try {
            if (first && is_header(line)) {
                read_header(line, take);
            } else if (++moments > max_lines) {
                return lines->error(fmt::format("the take has more than the limit of {} lines", max_lines));
            } else {
                read_moment(line, take);
            }
        } catch (const Failure& failure) {
            return lines->error(failure.what());
        }
    }
    if (moments == 0) {
        return Error{fmt::format(R"({}: the take is empty; it needs a line such as {{"t": 1.0}})", lines->name())};
    }
    return take;
}

} // namespace marionette
