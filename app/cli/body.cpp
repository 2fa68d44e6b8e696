#include "app/cli/commands.hpp"

#include "engine/formats/io/json_text.hpp"
#include "engine/formats/profile_file.hpp"
#include "engine/formats/take/take_stream.hpp"
#include "engine/platform/log.hpp"

#include <marionette/body.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace marionette::cli {
namespace {

std::string arm_json(const ArmPose& arm, const Quat& torso) {
    return fmt::format(
        R"({{"shoulder": {}, "elbow": {}, "wrist": {}, "rotations": {{"torso": {}, "collarbone": {}, )"
        R"("upper_arm": {}, "forearm": {}, "hand": {}}}}})",
        formats::json_point(arm.upper_arm.position), formats::json_point(arm.forearm.position),
        formats::json_point(arm.hand.position), formats::json_quaternion(torso),
        formats::json_quaternion(arm.collarbone.orientation), formats::json_quaternion(arm.upper_arm.orientation),
        formats::json_quaternion(arm.forearm.orientation), formats::json_quaternion(arm.hand.orientation));
}

} // namespace

void body_command(const BodyOptions& options) {
    Body body(options.profile.empty() ? Profile{} : formats::read_profile(options.profile).or_throw());
    std::optional<Rigid> head;
    double last_time = 0;
    const auto answer = [&](double time, const RigState& rig, std::size_t lines) {
        head = rig.head_tracked ? rig.head : head.value_or(rig.head);
        Grips grips;
        for (const std::size_t side : both_sides) {
            grips[side] = rig.hands[side].tracked ? std::optional(rig.hands[side].grip) : std::nullopt;
        }
        const BodyPose& pose = body.step(*head, grips, time - std::exchange(last_time, time));
        const std::string line = fmt::format("{{\"t\": {}, \"left\": {}, \"right\": {}}}\n", time,
                                             arm_json(pose.arms[left], pose.torso.orientation),
                                             arm_json(pose.arms[right], pose.torso.orientation));
        for (; lines > 0; --lines) {
            print_result(line);
        }
    };
    std::ranges::for_each(formats::stream_take(options.take, answer), platform::log_warning);
}

} // namespace marionette::cli
