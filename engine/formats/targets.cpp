#include "engine/formats/targets.hpp"

#include "engine/formats/io/json_lines.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/lookup.hpp"
#include "engine/platform/status.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace marionette::formats {
namespace {

template <typename Value, typename Field>
Status assign(const Result<Value>& read, Field& field) {
    if (!read) {
        return read.error();
    }
    field = *read;
    return success;
}

Status read_field(const std::string& key, const Json& value, const std::string& name, Goal& goal) {
    if (value.is_null()) {
        return success;
    }
    if (key == "orientation") {
        return assign(read_quaternion(value, name), goal.orientation);
    }
    if (key == "weight") {
        return assign(read_number(value, name), goal.weight);
    }
    return assign(read_vec3(value, name), key == "pole" ? goal.pole : goal.position);
}

Result<Goal> read_goal(const Model& model, const std::string& effector, const Json& target) {
    Goal goal;
    if (const Status found = assign(find_joint(model, effector), goal.effector); !found) {
        return found.error();
    }
    const std::string name = "the target for " + quote(effector);
    if (const Status keys = check_keys(target, name, {"position", "orientation", "pole", "weight"}); !keys) {
        return keys.error();
    }
    for (const auto& field : target.items()) {
        const std::string field_name = fmt::format("the {} of {}", field.key(), quote(effector));
        if (const Status status = read_field(field.key(), field.value(), field_name, goal); !status) {
            return status.error();
        }
    }
    if (!goal.position && !goal.orientation) {
        return Error{name + " needs a position or an orientation"};
    }
    return goal;
}

} // namespace

Result<bool> read_goals(LineReader& lines, const Model& model, std::vector<Goal>& goals) {
    Json line;
    if (Result<bool> more = read_json_line(lines, line); !more || !*more) {
        return more;
    }
    if (line.empty()) {
        return lines.error(R"(the line has no target; write {"JOINT": {"position": [x, y, z]}})");
    }
    goals.clear();
    for (const auto& entry : line.items()) {
        const Result<Json> target = with_lower_case_keys(entry.value());
        const Result<Goal> goal = target ? read_goal(model, entry.key(), *target) : target.error();
        if (!goal) {
            return lines.error(goal.error().message);
        }
        goals.push_back(*goal);
    }
    return true;
}

} // namespace marionette::formats
