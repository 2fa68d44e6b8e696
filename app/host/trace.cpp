#include "app/host/trace.hpp"

#include "engine/formats/io/json_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marionette {
namespace {

std::string pose_json(const Rigid& pose) {
    return fmt::format(R"({{"position": {}, "orientation": {}}})", json_point(pose.position),
                       json_quaternion(pose.orientation));
}

std::string hand_json(const HandInput& hand, const ArmJoints& arm) {
    return fmt::format(R"({{"grip": {}, "tracked": {}, "shoulder": {}, "elbow": {}, "wrist": {}, "palm": {}}})",
                       pose_json(hand.grip), hand.tracked, json_point(arm.shoulder), json_point(arm.elbow),
                       json_point(arm.wrist), json_point(arm.palm));
}

std::string targets_json(std::span<const Target> targets) {
    std::vector<std::string> items;
    for (const Target& target : targets) {
        items.push_back(fmt::format(R"({{"position": {}, "orientation": {}, "held_by": {}, "effector": {}}})",
                                    json_point(target.pose.position), json_quaternion(target.pose.orientation),
                                    target.held_by ? json_string(side_names[*target.held_by]) : "null",
                                    json_point(target.effector)));
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
}

/// `values` comes with the last frame's, so that an angle counts on past a half turn instead of jumping back.
std::string values_json(const Skeleton& skeleton, const Pose& pose, std::vector<JointValues>& values) {
    if (values.size() != pose.size()) {
        values.clear();
        for (const Joint& joint : skeleton.joints()) {
            values.push_back(joint.rest);
        }
    }
    for (int index = 0; index < skeleton.size(); ++index) {
        values[index] = values_of(skeleton[index], pose[index], values[index]);
    }
    std::vector<std::string> items;
    for (int index = 0; index < skeleton.size(); ++index) {
        const Joint& joint = skeleton[index];
        if (joint.mimic) {
            values[index][0] = joint.mimic->follow(values[joint.mimic->source][0]);
        }
        if (const int count = value_count(joint.kind); count > 0) {
            items.push_back(json_string(joint.name) + ": " + json_list(std::span(values[index]).first(count)));
        }
    }
    return fmt::format("{{{}}}", fmt::join(items, ", "));
}

std::string blade_json(const Rigid& sword) {
    return fmt::format("[{}, {}]", json_point(sword.position), json_point(tip_of(sword)));
}

std::string duel_json(const Duel& duel) {
    constexpr std::array phases{"practice", "salute", "fight", "round_over", "won", "lost"};
    constexpr std::array acts{"defend", "wind_up", "cut", "recoil", "open"};
    const Swordplay& play = duel.swordplay();
    const ArmPose& arm = play.fencer().body().arms[right];
    const Duel::Tally& tally = duel.tally();
    return fmt::format(
        R"(, "opponent": {{"shoulder": {}, "elbow": {}, "wrist": {}, "blade": {}, "head": {}, "act": "{}"}}, )"
        R"("duel": {{"phase": "{}", "paused": {}, "hand": "{}", "blade": {}, "health": [{}], "rounds": [{}], )"
        R"("score": {}, "prompt": {}}})",
        json_point(arm.upper_arm.position), json_point(arm.forearm.position), json_point(arm.hand.position),
        blade_json(play.fencer().sword()), json_point(play.fencer().head().position),
        acts[static_cast<std::size_t>(play.opponent().act())], phases[static_cast<std::size_t>(duel.phase())],
        duel.paused(), side_names[duel.options().hand], blade_json(play.sword()), fmt::join(tally.health, ", "),
        fmt::join(tally.rounds, ", "), tally.score, json_string(duel.prompt()));
}

std::string clash_json(const Clash& clash) {
    const char* const flourish = clash.kind == Clash::Kind::parry     ? R"(, "parry": true)"
                                 : clash.kind == Clash::Kind::riposte ? R"(, "riposte": true)"
                                                                      : "";
    return fmt::format(R"({{"type": "{}", "by": "{}", "position": {}, "speed": {}{}}})",
                       clash.wounds() ? "hit" : "block", fighter_names[static_cast<std::size_t>(clash.by)],
                       json_point(clash.position), clash.speed, flourish);
}

/// The field that only this scene has, after a comma.
std::string scene_json(const Sandbox& sandbox) {
    std::vector<std::string> items;
    if (const auto* duel = sandbox.scene_as<DuelScene>()) {
        return duel_json(duel->duel());
    }
    if (const RobotScene* robot = sandbox.robot()) {
        for (const int joint : robot->near_limit()) {
            items.push_back(json_string(robot->robot().skeleton[joint].name));
        }
        return fmt::format(R"(, "robot": {{"base": {}, "near_limit": [{}]}})", pose_json(robot->world_from_robot()),
                           fmt::join(items, ", "));
    }
    if (const CompareScene* compare = sandbox.compare()) {
        for (std::size_t i = 0; i < contestants.size(); ++i) {
            items.push_back(fmt::format(R"({{"solver": "{}", "error": {}, "iterations": {}}})",
                                        name_of(contestants[i].solver), compare->readings()[i].error,
                                        compare->readings()[i].iterations));
        }
        return fmt::format(R"(, "compare": [{}])", fmt::join(items, ", "));
    }
    return "";
}

/// After a comma, if there is one.
std::string performer_json(const Ghost* ghost) {
    if (ghost == nullptr) {
        return "";
    }
    const auto arm = [&](std::size_t side) {
        const std::array<Vec3, 3>& joints = ghost->truth()[side];
        return fmt::format(R"({{"shoulder": {}, "elbow": {}, "wrist": {}, "errors": {}}})", json_point(joints[0]),
                           json_point(joints[1]), json_point(joints[2]), json_list(ghost->errors(side)));
    };
    return fmt::format(R"(, "performer": {{"left": {}, "right": {}}})", arm(left), arm(right));
}

std::string events_json(const Sandbox& sandbox) {
    const Feedback& feedback = sandbox.feedback();
    std::vector<std::string> items;
    if (const auto* duel = sandbox.scene_as<DuelScene>()) {
        for (const Clash& clash : duel->clashes()) {
            if (clash.kind != Clash::Kind::touch) {
                items.push_back(clash_json(clash));
            }
        }
    }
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

void Trace::add(std::size_t frame, const std::string& runtime, const Input& input, const Sandbox& sandbox,
                const Ghost* ghost) {
    const Scene& scene = sandbox.scene();
    file_.write(
        fmt::format(R"({{"frame": {}, "t": {}, "runtime": {}, "focused": {}, "head": {}, "left": {}, "right": {}, )"
                    R"("solver": "{}", "targets": {}, "values": {}, "events": {}{}}})"
                    "\n",
                    frame, input.time, json_string(runtime), input.focused, pose_json(input.head),
                    hand_json(input.hands[left], sandbox.figure().arm(left)),
                    hand_json(input.hands[right], sandbox.figure().arm(right)), name_of(sandbox.options().solver),
                    targets_json(sandbox.targets()),
                    values_json(scene.skeleton(sandbox.selected()), scene.pose(sandbox.selected()), values_),
                    events_json(sandbox), scene_json(sandbox) + performer_json(ghost)));
    file_.publish();
}

} // namespace marionette
