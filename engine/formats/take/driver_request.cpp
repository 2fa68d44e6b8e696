#include "engine/formats/take/driver_request.hpp"

#include "engine/formats/take/take_line.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <utility>

namespace marionette::formats {
namespace {

std::uint64_t read_frames(const Json& value) {
    const double frames = read_number(value, "frames").or_throw();
    if (frames < 0 || frames > max_take_lines || frames != std::floor(frames)) {
        throw Failure(fmt::format("frames must be a whole number from 0 to {}, not {}", max_take_lines, frames));
    }
    return static_cast<std::uint64_t>(frames);
}

std::string read_file_name(const Json& value) {
    std::string name = value.is_string() ? value.get<std::string>() : "";
    if (name.empty() || name == "-" || name.find('\0') != std::string::npos) {
        throw Failure(fmt::format("screenshot must be a file's name, in quotes, not {}", describe(value)));
    }
    return name;
}

void place(DeviceTracks& device, const Rigid& pose) {
    device.given = true;
    device.position = {{0, pose.position}};
    device.orientation = {{0, pose.orientation}};
}

} // namespace

DrivenUser::DrivenUser() {
    const RigState standing = standing_rig();
    place(take_.head, standing.head);
    for (const std::size_t side : both_sides) {
        place(take_.hands[side], standing.hands[side].grip);
    }
    take_.line_times = {0};
    take_.line_counts = {1};
}

Result<DriverRequest> DrivenUser::apply(std::string_view line) try {
    static const std::vector<std::string_view> keys = change_keys_and({"frames", "rate", "screenshot", "exit"});
    const Json object = with_lower_case_keys(parse_json_object(line).or_throw()).or_throw();
    check_keys(object, "the request", keys).or_throw();
    Take changed = take_;
    read_changes(object, 0, changed);
    DriverRequest request;
    for (const TakeKey<protocol::Incident>& key : std::exchange(changed.incidents, {})) {
        request.incidents.push_back(key.value);
    }
    if (object.contains("rate")) {
        request.rate = read_rate(object["rate"]);
    }
    if (object.contains("screenshot")) {
        request.screenshot = read_file_name(object["screenshot"]);
    }
    request.frames = read_frames(object.value("frames", Json(0)));
    request.exit = read_flag(object.value("exit", Json(false)), "exit").or_throw();
    if (request.exit && (request.frames > 0 || request.screenshot)) {
        throw Failure("exit gets no answer, so it cannot come with frames or a screenshot");
    }
    changed.forget_the_past();
    take_ = std::move(changed);
    return request;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

} // namespace marionette::formats
