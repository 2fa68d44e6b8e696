#include "engine/formats/targets.hpp"

#include "engine/formats/io/json_lines.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/lookup.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace marionette::formats {
namespace {

/// Throws a Failure with only the cause.
Goal read_goal(const Model& model, const std::string& effector, const Json& target) {
    Goal goal{.effector = find_joint(model, effector).or_throw()};
    const std::string name = "the target for " + quote(effector);
    check_keys(target, name, {"position", "orientation", "pole", "weight"}).or_throw();
    for (const auto& field : target.items()) {
        if (field.value().is_null()) {
            continue;
        }
        const std::string field_name = fmt::format("the {} of {}", field.key(), quote(effector));
        if (field.key() == "orientation") {
            goal.orientation = read_quaternion(field.value(), field_name).or_throw();
        } else if (field.key() == "weight") {
            goal.weight = read_number(field.value(), field_name).or_throw();
        } else {
            (field.key() == "pole" ? goal.pole : goal.position) = read_vec3(field.value(), field_name).or_throw();
        }
    }
    if (!goal.position && !goal.orientation) {
        throw Failure(name + " needs a position or an orientation");
    }
    return goal;
}

} // namespace

Result<bool> read_goals(LineReader& lines, const Model& model, std::vector<Goal>& goals) try {
    Json line;
    if (Result<bool> more = read_json_line(lines, line); !more || !*more) {
        return more;
    }
    if (line.empty()) {
        return lines.error(R"(the line has no target; write {"JOINT": {"position": [x, y, z]}})");
    }
    goals.clear();
    for (const auto& entry : line.items()) {
        goals.push_back(read_goal(model, entry.key(), with_lower_case_keys(entry.value()).or_throw()));
    }
    return true;
} catch (const Failure& fault) {
    return lines.error(fault.what());
}

} // namespace marionette::formats
