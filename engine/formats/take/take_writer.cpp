#include "engine/formats/take/take_writer.hpp"

#include "engine/formats/io/json_text.hpp"
#include "engine/formats/profile_file.hpp"
#include "engine/formats/take/take_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace marionette::formats {
namespace {

/// The members of a JSON object.
class Members {
public:
    template <typename Value>
    void add(std::string_view key, const Value& value) {
        fmt::format_to(std::back_inserter(text_), R"({}"{}": {})", text_.empty() ? "" : ", ", key, value);
    }

    template <typename Value>
    void add_if_changed(std::string_view key, const Value& value, const Value& before) {
        if (value != before) {
            add(key, value);
        }
    }

    void add_pose(const Rigid& pose) {
        add("position", json_point(pose.position));
        add("orientation", json_quaternion(pose.orientation));
    }

    [[nodiscard]] std::string object() const { return "{" + text_ + "}"; }

private:
    std::string text_;
};

std::string pose_json(const Rigid& pose) {
    Members members;
    members.add_pose(pose);
    return members.object();
}

template <typename Items, typename Write>
std::string list_json(const Items& items, Write write) {
    std::vector<std::string> texts;
    std::transform(items.begin(), items.end(), std::back_inserter(texts), write);
    return fmt::format("[{}]", fmt::join(texts, ", "));
}

std::string hand_json(const HandInput& hand, const HandInput& before, bool first) {
    Members members;
    members.add_pose(hand.grip);
    members.add("aim", pose_json(hand.aim));
    members.add_if_changed("tracked", hand.tracked, first || before.tracked);
    // As doubles, which read back to the very same floats.
    const Buttons& buttons = hand.buttons;
    members.add_if_changed<double>("trigger", buttons.trigger, before.buttons.trigger);
    members.add_if_changed<double>("squeeze", buttons.squeeze, before.buttons.squeeze);
    if (buttons.stick != before.buttons.stick) {
        members.add("stick", json_list(std::array<double, 2>{buttons.stick.x, buttons.stick.y}));
    }
    members.add_if_changed("primary", buttons.primary, before.buttons.primary);
    members.add_if_changed("secondary", buttons.secondary, before.buttons.secondary);
    members.add_if_changed("menu", buttons.menu, before.buttons.menu);
    if (hand.joints) {
        members.add("joints", list_json(*hand.joints, pose_json));
    } else if (before.joints) {
        members.add("joints", "null");
    }
    return members.object();
}

std::string desk_json(const DeskInput& input) {
    using Type = DeskInput::Type;
    const std::string_view key = desk_input_names[static_cast<std::size_t>(input.type)];
    Members members;
    if (input.type == Type::pointer) {
        members.add(key, input.pointer ? json_list(std::array{input.pointer->x, input.pointer->y}) : "null");
        members.add_if_changed("pressed", input.pressed, false);
    } else if (input.type == Type::hold) {
        members.add(key, input.seconds);
    } else if (input.type == Type::press || input.type == Type::release) {
        members.add(key, json_string(key_names[static_cast<std::size_t>(input.key)]));
    } else {
        members.add(key, json_string(input.text));
    }
    return members.object();
}

void add_performer(const std::optional<PerformerArms>& arms, Members& line) {
    if (arms) {
        Members members;
        for (const std::size_t side : both_sides) {
            members.add(side_names[side], list_json((*arms)[side], json_point));
        }
        line.add("performer", members.object());
    }
}

} // namespace

void TakeRecorder::begin(const RecordedPanel& panel) {
    Members recording;
    recording.add("panel_scale", panel.scale);
    recording.add("window", panel.window);
    recording.add("mouse_is_user", panel.mouse_is_user);
    recording.add("panel_in_room", panel.in_room);
    if (panel.profile) {
        recording.add("profile", profile_json(*panel.profile));
    }
    header_ = fmt::format(R"({{"version": 1, "recording": {}}})", recording.object()) + "\n";
    last_.focused = last_.head_tracked = true;
}

void TakeRecorder::add(const Input& input, const std::vector<DeskInput>& desk,
                       const std::optional<PerformerArms>& performer) {
    Members head;
    head.add_pose(input.head);
    head.add_if_changed("tracked", input.head_tracked, last_.head_tracked);
    Members line;
    line.add("t", input.time);
    line.add("head", head.object());
    for (const std::size_t side : both_sides) {
        line.add(side_names[side], hand_json(input.hands[side], last_.hands[side], !header_.empty()));
    }
    if (input.focused != last_.focused) {
        line.add("session", input.focused ? R"("focused")" : R"("visible")");
    }
    line.add_if_changed("recentre", input.recentred, false);
    line.add_if_changed("stage_moved", input.space_moved, false);
    if (desk != std::vector{DeskInput{}}) { // Most frames have only this: the panel, with no pointer on it.
        line.add("desk", list_json(desk, desk_json));
    }
    add_performer(performer, line);
    file_.write(std::exchange(header_, {}) + line.object() + "\n");
    file_.publish();
    last_ = input;
}

std::string performance_text(const Take& take) {
    std::string text = R"({"version": 1})"
                       "\n";
    for (const double time : take.line_times) {
        const RigState rig = take.rig_at(time);
        Members line;
        line.add("t", time);
        line.add("head", pose_json(rig.head));
        for (const std::size_t side : both_sides) {
            line.add(side_names[side], pose_json(rig.hands[side].grip));
        }
        add_performer(take.performer_at(time), line);
        text += line.object() + "\n";
    }
    return text;
}

} // namespace marionette::formats
