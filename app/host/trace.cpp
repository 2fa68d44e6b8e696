#include "app/host/trace.hpp"

#include "app/sandbox/json_pose.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette::host {
namespace {

std::string hand_json(const HandInput& hand, const ArmJoints& arm) {
    return fmt::format(R"({{"grip": {}, "tracked": {}, "shoulder": {}, "elbow": {}, "wrist": {}, "palm": {}}})",
                       sandbox::json_pose(hand.grip), hand.tracked, formats::json_point(arm.shoulder),
                       formats::json_point(arm.elbow), formats::json_point(arm.wrist), formats::json_point(arm.palm));
}

std::string targets_json(std::span<const sandbox::Target> targets) {
    std::vector<std::string> items;
    for (const sandbox::Target& target : targets) {
        items.push_back(fmt::format(R"({{"position": {}, "orientation": {}, "held_by": {}, "effector": {}}})",
                                    formats::json_point(target.pose.position),
                                    formats::json_quaternion(target.pose.orientation),
                                    target.held_by ? formats::json_string(side_names[*target.held_by]) : "null",
                                    formats::json_point(target.effector)));
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
}

bool have_same_joints(const Skeleton& first, const Skeleton& second) {
    const auto same = [](const Joint& a, const Joint& b) {
        return a.name == b.name && a.kind == b.kind && a.origin == b.origin && a.axis == b.axis;
    };
    return std::equal(first.joints().begin(), first.joints().end(), second.joints().begin(), second.joints().end(),
                      same);
}

/// After a comma, if there is one.
std::string performer_json(const sandbox::Ghost* ghost) {
    if (ghost == nullptr) {
        return "";
    }
    const auto arm = [&](std::size_t side) {
        const std::array<Vec3, 3>& joints = ghost->truth()[side];
        return fmt::format(R"({{"shoulder": {}, "elbow": {}, "wrist": {}, "errors": {}}})",
                           formats::json_point(joints[0]), formats::json_point(joints[1]),
                           formats::json_point(joints[2]), formats::json_list(ghost->errors(side)));
    };
    return fmt::format(R"(, "performer": {{"left": {}, "right": {}}})", arm(left), arm(right));
}

std::string events_json(const sandbox::Sandbox& sandbox) {
    const sandbox::Feedback& feedback = sandbox.feedback();
    std::vector<std::string> items = sandbox.scene().trace_events();
    for (const sandbox::Event& event : feedback.events) {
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

void Trace::add(std::size_t frame, const std::string& runtime, const Input& input, const sandbox::Sandbox& sandbox,
                const sandbox::Ghost* ghost) {
    const sandbox::Scene& scene = sandbox.scene();
    if (const Skeleton& skeleton = scene.skeleton(sandbox.selected());
        !pose_ || !have_same_joints(skeleton, skeleton_)) {
        skeleton_ = skeleton;
        pose_.emplace(skeleton_);
    }
    pose_->move_to(scene.pose(sandbox.selected()));
    file_.write(
        fmt::format(R"({{"frame": {}, "t": {}, "runtime": {}, "focused": {}, "head": {}, "left": {}, "right": {}, )"
                    R"("solver": "{}", "targets": {}, "values": {}, "events": {}{}}})"
                    "\n",
                    frame, input.time, formats::json_string(runtime), input.focused, sandbox::json_pose(input.head),
                    hand_json(input.hands[left], sandbox.figure().arm(left)),
                    hand_json(input.hands[right], sandbox.figure().arm(right)), name_of(sandbox.options().solver),
                    targets_json(sandbox.targets()), pose_->values_as_json(), events_json(sandbox),
                    scene.trace_fields() + performer_json(ghost)));
    file_.publish();
}

} // namespace marionette::host
