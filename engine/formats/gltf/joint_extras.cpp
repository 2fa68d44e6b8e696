#include "engine/formats/gltf/gltf_file.hpp"

#include "engine/formats/io/words.hpp"

#include <marionette/model.hpp>

#include <fmt/format.h>

namespace marionette::formats {

using tinygltf::Value;

bool is_spring_tail(const tinygltf::Node& node) {
    return member(member(node.extras, "marionette"), "spring_tail").IsBool();
}

Value extras_of_spring_tail() {
    return Value(Value::Object{{"marionette", Value(Value::Object{{"spring_tail", Value(true)}})}});
}

Value extras_of(const Joint& joint) {
    Value::Object fields{{"kind", Value(std::string(name_of(joint.kind)))}};
    if (joint.axis != Joint{}.axis) {
        fields["axis"] = list_of({joint.axis.x, joint.axis.y, joint.axis.z});
    }
    for (int slot = 0; slot < 3; ++slot) {
        if (const Range& range = joint.limits[slot]; std::isfinite(range.min) || std::isfinite(range.max)) {
            fields[fmt::format("range{}", slot)] = list_of({range.min, range.max});
        }
    }
    if (joint.rest != JointValues{}) {
        fields["rest"] = list_of({joint.rest.begin(), joint.rest.end()});
    }
    if (const std::optional<Cone>& cone = joint.cone) {
        fields["swing"] = list_of({cone->swing});
        fields["twist"] = list_of({cone->twist.min, cone->twist.max});
    }
    if (const std::optional<Box>& box = joint.box) {
        fields["box"] = list_of({box->min.x, box->min.y, box->min.z, box->max.x, box->max.y, box->max.z});
    }
    if (const std::optional<Mimic>& mimic = joint.mimic) {
        fields["mimic"] = list_of({static_cast<double>(mimic->source), mimic->multiplier, mimic->offset});
    }
    return Value(Value::Object{{"marionette", Value(std::move(fields))}});
}

void apply_extras(const Value& extras, Joint& joint) {
    const Value& fields = member(extras, "marionette");
    const auto check = [&](bool holds, std::string_view field) {
        if (!holds) {
            throw Failure(fmt::format("extras.marionette.{} of the node {} is not valid", field, quote(joint.name)));
        }
    };
    const auto numbers = [&](const std::string& field, std::size_t count) {
        std::vector<double> found = numbers_in(member(fields, field));
        const auto in_range = [](double number) { return std::abs(number) <= max_number; };
        check(found.empty() || (found.size() == count && std::all_of(found.begin(), found.end(), in_range)), field);
        return found;
    };
    const auto range = [&](const std::string& field) {
        const std::vector<double> ends = numbers(field, 2);
        check(ends.empty() || ends[0] <= ends[1], field);
        return ends.empty() ? Range{} : range_between(ends[0], ends[1]);
    };
    if (const Value& kind = member(fields, "kind"); kind.IsString()) {
        const std::optional<JointKind> named = joint_kind_named(kind.Get<std::string>());
        check(named.has_value(), "kind");
        joint.kind = named.value_or(joint.kind);
    }
    if (const auto axis = numbers("axis", 3); !axis.empty()) {
        joint.axis = glm::normalize(Vec3{axis[0], axis[1], axis[2]});
        check(std::isnormal(glm::length(joint.axis)), "axis");
    }
    joint.limits = {range("range0"), range("range1"), range("range2")};
    if (const auto swing = numbers("swing", 1); !swing.empty()) {
        check(swing[0] >= 0, "swing");
        joint.cone = Cone{swing[0], range("twist")};
    }
    if (const auto box = numbers("box", 6); !box.empty()) {
        joint.box = Box{{box[0], box[1], box[2]}, {box[3], box[4], box[5]}};
    }
    if (const auto mimic = numbers("mimic", 3); !mimic.empty()) {
        check(mimic[0] >= 0 && mimic[0] < max_joints, "mimic");
        joint.mimic = Mimic{static_cast<int>(mimic[0]), mimic[1], mimic[2]};
    }
    if (const auto rest = numbers("rest", joint.rest.size()); !rest.empty()) {
        std::copy(rest.begin(), rest.end(), joint.rest.begin());
        const Rigid motion = local_transform({.kind = joint.kind, .axis = joint.axis}, joint.rest).rigid();
        const Rigid origin = joint.origin.rigid() * inverse(motion);
        joint.origin.position = origin.position;
        constexpr double rounding_rad = 1e-12;
        const bool is_turned = angle_between(origin.orientation, Rigid{}.orientation) > rounding_rad;
        joint.origin.orientation = is_turned ? origin.orientation : Rigid{}.orientation;
    }
}

} // namespace marionette::formats
