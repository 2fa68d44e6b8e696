#include "app/host/trace.hpp"

#include "engine/formats/take/joints_json.hpp"

namespace marionette::host {
namespace {

using formats::JsonObject;
using formats::JsonValue;

JsonObject hand_json(const sandbox::User& user, std::size_t side) {
    const HandInput& hand = user.input().hands[side];
    const ArmJoints arm = user.figure().arm(side);
    return {{"grip", hand.grip},           {"tracked", hand.tracked},
            {"shoulder", arm.shoulder},    {"elbow", arm.elbow},
            {"wrist", arm.wrist},          {"palm", arm.palm},
            {"estimated", hand.estimated}, {"hand", user.figure().pose().arms[side].hand.orientation}};
}

JsonObject target_json(const sandbox::Target& target) {
    return {{"position", target.pose.position},
            {"orientation", target.pose.orientation},
            {"held_by", target.held_by ? side_names[*target.held_by] : JsonValue()},
            {"effector", target.effector}};
}

JsonObject true_arm_json(const sandbox::Performer& performer, std::size_t side) {
    const auto& [shoulder, elbow, wrist] = performer.truth().arms[side];
    return {{"shoulder", shoulder}, {"elbow", elbow}, {"wrist", wrist}, {"errors", performer.errors(side)}};
}

void add_events(const sandbox::Feedback& feedback, std::vector<JsonObject>& events) {
    for (const sandbox::Event& event : feedback.events) {
        JsonObject& json = events.emplace_back(JsonObject{{"type", event.type}});
        if (event.hand && event.target) {
            json.insert(json.end(), {{"hand", side_names[*event.hand]}, {"target", *event.target}});
        }
    }
    for (const std::size_t side : both_sides) {
        if (const auto& [amplitude, seconds] = feedback.haptics[side]; amplitude > 0) {
            events.push_back(
                {{"type", "haptic"}, {"hand", side_names[side]}, {"amplitude", amplitude}, {"seconds", seconds}});
        }
    }
}

} // namespace

void Trace::add(std::size_t frame, const std::string& runtime, const sandbox::Sandbox& sandbox,
                const sandbox::Performer* performer) {
    JsonObject scene_members;
    std::vector<JsonObject> events;
    sandbox.scene().trace(scene_members, events);
    add_events(sandbox.feedback(), events);
    std::vector<JsonObject> targets;
    std::ranges::transform(sandbox.targets(), std::back_inserter(targets), target_json);

    const Input& input = sandbox.user().input();
    JsonObject line{{"frame", frame},
                    {"t", input.time},
                    {"runtime", runtime},
                    {"focused", input.focused},
                    {"worn", input.worn},
                    {"head", input.head},
                    {"left", hand_json(sandbox.user(), left)},
                    {"right", hand_json(sandbox.user(), right)},
                    {"solver", name_of(sandbox.options().solver)},
                    {"targets", targets},
                    {"values", values_.next(sandbox.scene().status())},
                    {"events", events},
                    {"body", formats::joints_json(sandbox.user().figure().pose().joints)}};
    line.insert(line.end(), scene_members.begin(), scene_members.end());
    if (performer != nullptr) {
        line.push_back({"performer", JsonObject{{"left", true_arm_json(*performer, left)},
                                                {"right", true_arm_json(*performer, right)}}});
    }
    file_.write(JsonValue(line).text + "\n");
}

} // namespace marionette::host
