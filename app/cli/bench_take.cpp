#include "app/cli/bench_take.hpp"

#include "engine/input/controller_poses.hpp"
#include "ik/body/heading.hpp"

#include <cmath>

namespace marionette::cli {
namespace {

constexpr double rate = 90;

// One cycle with a target: reach for it, carry it, and let go.
constexpr double reach_s = 0.4;
constexpr double carry_s = 1.7;
constexpr double turn_s = 2.5;

double wave(double seconds, double period) {
    return std::sin(full_turn * seconds / period);
}

/// Nods and glances about.
Rigid head_at(double time) {
    return {standing_rig().head.position + Vec3{0.03 * wave(time, 5), 0.01 * wave(time, 3), 0.03 * wave(time, 7)},
            ik::yawed(0.2 * wave(time, 6)) *
                ik::pitched(-0.25 * glm::smoothstep(0.0, 1.0, time) + 0.05 * wave(time, 2.3))};
}

HandInput waving(std::size_t side, double time) {
    const Rigid rest = standing_rig().hands[side].grip;
    HandInput hand{.tracked = true};
    hand.grip = {rest.position + Vec3{0.1 * wave(time, 1.3), 0.12 * wave(time, 2.1), 0.08 * wave(time, 3.1)},
                 rest.orientation * euler_rotation({0.3 * wave(time, 1.7), 0.8 * wave(time, 2.9), 0})};
    return hand;
}

/// Sweeps its beam over the panel, which hangs to the left.
HandInput pointing(double time) {
    const Quat aim = ik::yawed(0.6 + 0.15 * wave(time, 2.3)) * ik::pitched(0.15 + 0.2 * wave(time, 1.5));
    HandInput hand{.tracked = true};
    hand.grip = {{-0.2, 1.3, -0.2},
                 aim * glm::conjugate(controller_poses(ControllerKind::generic, left).aim.orientation)};
    return hand;
}

/// Draws back to one side and then the other, high and low, and cuts through; a trigger starts the next bout.
HandInput fencing(double time) {
    const double swing = std::tanh(2.5 * wave(time, 2.2));
    const Quat turn = glm::angleAxis(0.5 * wave(time, 7), Vec3{0, 0, 1}) * ik::yawed(1.8 * swing) * ik::pitched(0.1);
    HandInput hand{.tracked = true, .buttons = {.trigger = wave(time, 3) > 0.9 ? 1.0F : 0.0F}};
    hand.grip = {Vec3{0.1, 1.35, -0.1} + glm::slerp(Quat{1, 0, 0, 0}, turn, 0.6) * Vec3{0, 0, -0.5}, turn};
    return hand;
}

/// The hand that works the targets.
class Carrier {
public:
    HandInput at(double time, std::span<const sandbox::Target> targets) {
        const auto turn = static_cast<std::size_t>(time / turn_s);
        const double since = std::fmod(time, turn_s);
        HandInput hand = waving(right, time);
        if (since < reach_s) {
            grasped_ = targets[turn % targets.size()].pose.position;
        }
        const double held = std::clamp(since - reach_s, 0.0, carry_s);
        const Vec3 loop{0.12 * wave(held, 1.5), 0.08 * wave(held, 1), 0.06 * wave(held, 3)};
        // In every other turn the user backs away with it, until it is out of reach.
        const double away = std::pow(std::sin(half_turn * held / carry_s), 2) * (turn % 2 == 0 ? 1 : 0);
        retreat_ = away * Vec3{0.3, 0, 1.2};
        const Vec3 carried = glm::mix(grasped_ + loop, Vec3{0.4, 1.7, -0.1}, away) + retreat_;
        const double busy =
            glm::smoothstep(0.0, 0.8 * reach_s, since) - glm::smoothstep(reach_s + carry_s, turn_s, since);
        hand.grip.position = glm::mix(hand.grip.position, carried, busy);
        hand.buttons.squeeze = since > 0.9 * reach_s && held < carry_s ? 1 : 0;
        hand.buttons.trigger = hand.buttons.squeeze * static_cast<float>(0.2 + 0.2 * wave(time, 1));
        return hand;
    }

    /// How far the user has walked.
    [[nodiscard]] const Vec3& retreat() const { return retreat_; }

private:
    Vec3 grasped_{0};
    Vec3 retreat_{0};
};

formats::JsonObject hand_json(const HandInput& hand) {
    return {{"position", hand.grip.position},
            {"orientation", hand.grip.orientation},
            {"trigger", hand.buttons.trigger},
            {"squeeze", hand.buttons.squeeze},
            {"secondary", hand.buttons.secondary}};
}

} // namespace

std::string generate_take(sandbox::Sandbox&& sandbox, int frames, bool with_panel) {
    std::string text = formats::JsonValue(formats::JsonObject{{"rate", rate}}).text + "\n";
    Carrier carrier;
    for (int frame = 0; frame <= frames; ++frame) {
        const double time = frame / rate;
        Input input{.time = time, .focused = true, .head_tracked = true, .head = head_at(time)};
        input.hands[left] = with_panel ? pointing(time) : waving(left, time);
        input.hands[left].buttons.secondary = with_panel && frame == 2;
        if (sandbox.targets().empty()) {
            input.hands[right] = sandbox.scene().status().tool ? fencing(time) : waving(right, time);
        } else {
            input.hands[right] = carrier.at(time, sandbox.targets());
            input.head.position += carrier.retreat();
            input.hands[left].grip.position += carrier.retreat();
            sandbox.track(input, 1 / rate);
            sandbox.step();
        }
        const formats::JsonObject line{{"t", time},
                                       {"head", input.head},
                                       {"left", hand_json(input.hands[left])},
                                       {"right", hand_json(input.hands[right])}};
        text += formats::JsonValue(line).text + "\n";
    }
    return text;
}

std::string generate_command_take(std::span<const Command> commands, int frames_each) {
    std::string text = formats::JsonValue(formats::JsonObject{{"version", 2}, {"rate", rate}}).text + "\n";
    const std::ptrdiff_t frames = frames_each * (std::ssize(commands) + 1);
    for (int frame = 0; frame <= frames; ++frame) {
        const double time = frame / rate;
        formats::JsonObject line{{"t", time},
                                 {"head", head_at(time)},
                                 {"left", hand_json(waving(left, time))},
                                 {"right", hand_json(waving(right, time))}};
        if (frame > 0 && frame < frames && frame % frames_each == 0) {
            const Command& command = commands[frame / frames_each - 1];
            const formats::JsonObject given{{"command", command.name}, {"value", std::get<std::string>(command.value)}};
            line.push_back({"desk", std::vector<formats::JsonObject>(1, given)});
        }
        text += formats::JsonValue(line).text + "\n";
    }
    return text;
}

} // namespace marionette::cli
