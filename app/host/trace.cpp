#include "app/host/trace.hpp"

#include "engine/formats/json_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette {
namespace {

std::string point_json(const Vec3& point) {
    return json_list(std::array{point.x, point.y, point.z});
}

std::string pose_json(const Rigid& pose) {
    const Quat& turn = pose.orientation;
    return fmt::format(R"({{"position": {}, "orientation": {}}})", point_json(pose.position),
                       json_list(std::array{turn.x, turn.y, turn.z, turn.w}));
}

std::string hand_json(const HandInput& hand, const ArmJoints& arm) {
    return fmt::format(R"({{"grip": {}, "tracked": {}, "shoulder": {}, "elbow": {}, "wrist": {}, "palm": {}}})",
                       pose_json(hand.grip), hand.tracked, point_json(arm.shoulder), point_json(arm.elbow),
                       point_json(arm.wrist), point_json(arm.palm));
}

std::string targets_json(std::span<const Target> targets) {
    std::vector<std::string> items;
    for (const Target& target : targets) {
        items.push_back(fmt::format(
            R"({{"position": {}, "held_by": {}, "effector": {}}})", point_json(target.pose.position),
            target.held_by ? json_string(side_names[*target.held_by]) : "null", point_json(target.effector)));
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string values_json(const Puppet& puppet) {
    std::vector<std::string> items;
    for (int index = 0; index < puppet.skeleton().size(); ++index) {
        const Joint& joint = puppet.skeleton()[index];
        if (const int count = value_count(joint.kind); count > 0) {
            const JointValues values = values_of(joint, puppet.pose()[index]);
            items.push_back(json_string(joint.name) + ": " + json_list(std::span(values).first(count)));
        }
    }
    return fmt::format("{{{}}}", fmt::join(items, ", "));
}

std::string events_json(const Feedback& feedback) {
    std::vector<std::string> items;
    for (const Event& event : feedback.events) {
        const std::string who = event.hand && event.target ? fmt::format(R"(, "hand": "{}", "target": {})",
                                                                         side_names[*event.hand], *event.target)
                                                           : "";
        items.push_back(fmt::format(R"({{"type": "{}"{}}})", event.type, who));
    }
    for (const std::size_t side : both_sides) {
        if (const HapticPulse& pulse = feedback.haptics[side]; pulse.amplitude > 0) {
            items.push_back(fmt::format(R"({{"type": "haptic", "hand": "{}", "amplitude": {}, "seconds": {}}})",
                                        side_names[side], pulse.amplitude, pulse.seconds));
        }
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
}

} // namespace

void Trace::add(std::size_t frame, const std::string& runtime, const Input& input, const Sandbox& sandbox) {
    file_.write(fmt::format(
        R"({{"frame": {}, "t": {}, "runtime": {}, "focused": {}, "head": {}, "left": {}, "right": {}, )"
        R"("solver": "{}", "targets": {}, "values": {}, "events": {}}})"
        "\n",
        frame, input.time, json_string(runtime), input.focused, pose_json(input.head),
        hand_json(input.hands[left], sandbox.figure().arm(left)),
        hand_json(input.hands[right], sandbox.figure().arm(right)), name_of(sandbox.options().solver),
        targets_json(sandbox.puppet().targets()), values_json(sandbox.puppet()), events_json(sandbox.feedback())));
    file_.publish();
}

} // namespace marionette
