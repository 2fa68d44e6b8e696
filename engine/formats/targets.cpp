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

/// Throws a Failure with only the cause.
TargetsLine::Seed read_seed(const Model& model, const std::string& name, const Json& values) {
    TargetsLine::Seed seed{.joint = find_joint(model, name).or_throw()};
    const JointKind kind = model.skeleton[seed.joint].kind;
    constexpr std::array<std::string_view, 7> shapes{"[]", "[value]", "", "[x, y, z]", "", "", "[x, y, z, rx, ry, rz]"};
    read_numbers(values.is_number() ? Json::array({values}) : values,
                 fmt::format("the start of the {} joint {}", name_of(kind), quote(name)), shapes[value_count(kind)],
                 std::span(seed.values).first(value_count(kind)))
        .or_throw();
    return seed;
}

void read_start(const Model& model, const Json& start, std::vector<TargetsLine::Seed>& seeds) {
    if (!start.is_object() && !start.is_null()) {
        throw Failure(fmt::format(R"(the start must be {{"JOINT": [value], ...}}, not {})", describe(start)));
    }
    for (const auto& entry : start.items()) {
        seeds.push_back(read_seed(model, entry.key(), entry.value()));
    }
}

} // namespace

Result<bool> read_targets(LineReader& lines, const Model& model, TargetsLine& targets) try {
    Json line;
    if (Result<bool> more = read_json_line(lines, line); !more || !*more) {
        return more;
    }
    targets.goals.clear();
    targets.start.clear();
    for (const auto& entry : line.items()) {
        if (lower_case(entry.key()) == "start" && !model.find(entry.key())) {
            read_start(model, entry.value(), targets.start);
        } else {
            targets.goals.push_back(read_goal(model, entry.key(), with_lower_case_keys(entry.value()).or_throw()));
        }
    }
    if (targets.goals.empty()) {
        return lines.error(R"(the line has no target; write {"JOINT": {"position": [x, y, z]}})");
    }
    return true;
} catch (const Failure& fault) {
    return lines.error(fault.what());
}

} // namespace marionette::formats
