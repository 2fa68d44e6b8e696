#include "app/cli/commands.hpp"

#include "app/cli/bone_flags.hpp"
#include "app/cli/take_follower.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/formats/profile_file.hpp"
#include "engine/formats/take/joints_json.hpp"
#include "engine/formats/take/take_reader.hpp"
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
    check_take_bones(options.bones, options.take);
    const bool is_clip = formats::is_clip_file(options.take);
    const formats::Take clip =
        is_clip ? formats::read_take(options.take, options.trackers, options.bones).or_throw() : formats::Take();
    const std::optional<Profile> stated =
        options.profile.empty() ? std::nullopt : std::optional(formats::read_profile(options.profile).or_throw());
    std::optional<TakeFollower> person;
    double last_time = 0;
    const auto answer = [&](const formats::Take& take, double time, const RigState& rig, std::size_t lines) {
        if (!person) {
            person.emplace(stated.value_or(profile_in(take).value_or(Profile{})), options.trackers);
        }
        const BodyPose& pose = person->follow(rig, time - std::exchange(last_time, time));
        const std::string line = fmt::format("{{\"t\": {}, \"left\": {}, \"right\": {}, \"joints\": {}}}\n", time,
                                             arm_json(pose.arms[left], pose.torso.orientation),
                                             arm_json(pose.arms[right], pose.torso.orientation),
                                             formats::JsonValue(formats::joints_json(pose.joints)).text);
        for (; lines > 0; --lines) {
            print_result(line);
        }
    };
    for (const double time : clip.line_times) {
        answer(clip, time, clip.rig_at(time), 1);
    }
    std::ranges::for_each(is_clip ? clip.warnings : formats::stream_take(options.take, answer), platform::log_warning);
}

} // namespace marionette::cli
