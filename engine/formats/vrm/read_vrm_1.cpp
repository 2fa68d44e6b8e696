#include "engine/formats/vrm/vrm_reader.hpp"

#include "engine/formats/io/words.hpp"
#include "engine/formats/unkept.hpp"
#include "engine/formats/vrm/vrm_meta.hpp"

#include <fmt/format.h>

namespace marionette::formats {
namespace {

void read_expression(const Field& field, VrmReading& reading) {
    Expression expression{.name = field.name(), .binary = field["isBinary"].flag_or(false)};
    reading.read_each(field["morphTargetBinds"], "a part of an expression", [&](const Field& bind) {
        reading.add_bind(reading.node_in(bind["node"]), bind["index"], bind["weight"].number(), expression);
    });
    for (const char* name : {"overrideBlink", "overrideLookAt", "overrideMouth"}) {
        if (field[name].is_text() && field[name].text() != "none") {
            UnkeptThings::note("overrides between expressions");
        }
    }
    reading.add_expression(std::move(expression),
                           field["materialColorBinds"].items().size() + field["textureTransformBinds"].items().size() >
                               0);
}

Vec3 vector_or(const Field& field, const Vec3& absent) {
    return field ? field.vec3() : absent;
}

SpringCollider collider_in(const Field& field, const VrmReading& reading) {
    const Field capsule = field["shape"]["capsule"];
    const Field shape = capsule ? capsule : field["shape"]["sphere"];
    if (!shape) {
        field["shape"].fail("must have a sphere or a capsule");
    }
    return {reading.node_in(field["node"]), vector_or(shape["offset"], Vec3{0}),
            std::max(shape["radius"].number_or(0), 0.0),
            capsule ? std::optional(vector_or(capsule["tail"], Vec3{0})) : std::nullopt};
}

/// Where the node of `tail` is, in the frame of `head`. A spring may skip nodes between the two.
Vec3 place_below(int head, const Field& tail, const VrmReading& reading) {
    constexpr int most_skipped = 256;
    Vec3 place{0};
    int node = reading.node_in(tail);
    for (int step = 0; node != head; ++step) {
        if (node == no_joint || step > most_skipped) {
            tail.fail("must hang from the joint before it");
        }
        place = (reading.nodes[node].local * Transform{place}).position;
        node = reading.nodes[node].parent;
    }
    return place;
}

void read_spring(const Field& field, VrmReading& reading) {
    Spring spring{.name = field["name"] ? field["name"].text() : "",
                  .centre = field["center"] ? reading.node_in(field["center"]) : no_joint};
    const std::vector<Field> joints = field["joints"].items().to_vector();
    for (std::size_t index = 0; index + 1 < joints.size(); ++index) { // The last is only a tail.
        const Field& joint = joints[index];
        const int node = reading.node_in(joint["node"]);
        spring.joints.push_back(
            {.joint = node,
             .tail = place_below(node, joints[index + 1]["node"], reading),
             .stiffness = std::max(joint["stiffness"].number_or(1), 0.0),
             .drag = std::clamp(joint["dragForce"].number_or(0.5), 0.0, 1.0),
             .gravity = vector_or(joint["gravityDir"], {0, -1, 0}) * joint["gravityPower"].number_or(0),
             .hit_radius = std::max(joint["hitRadius"].number_or(0), 0.0)});
    }
    reading.add_spring(std::move(spring), field["colliderGroups"]);
}

Vec3 axis_in(const tinygltf::Value& fields, const char* name, std::span<const std::string_view> axes) {
    const auto& spelling = member(fields, name).Get<std::string>();
    const auto index = static_cast<int>(std::ranges::find(axes, spelling) - axes.begin());
    if (index == std::ssize(axes)) {
        throw Failure(fmt::format("{} is no {}", quote(spelling), name));
    }
    Vec3 axis{0};
    axis[index % 3] = index < 3 ? 1 : -1;
    return axis;
}

NodeConstraint constraint_of(int node, const tinygltf::Value& kinds, const VrmReading& reading) {
    const auto* const name = std::ranges::find_if(
        vrm_constraint_kinds, [&](std::string_view kind) { return member(kinds, kind).IsObject(); });
    if (name == vrm_constraint_kinds.end()) {
        throw Failure("it is not roll, aim or rotation");
    }
    const tinygltf::Value& fields = member(kinds, *name);
    NodeConstraint constraint{.kind = static_cast<ConstraintKind>(name - vrm_constraint_kinds.begin()),
                              .joint = node,
                              .source = index_in(fields, "source"),
                              .weight = std::clamp(number_in(fields, "weight", 1), 0.0, 1.0)};
    item_at(reading.nodes, constraint.source, "node");
    if (constraint.source == node) {
        throw Failure("it is its own source");
    }
    if (constraint.kind != ConstraintKind::rotation) {
        constraint.axis = constraint.kind == ConstraintKind::roll ? axis_in(fields, "rollAxis", vrm_roll_axes)
                                                                  : axis_in(fields, "aimAxis", vrm_aim_axes);
    }
    return constraint;
}

} // namespace

void read_vrm_1(const Field& vrm, VrmReading& reading) {
    for (const char* group : {"preset", "custom"}) {
        reading.read_each(vrm["expressions"][group], "an expression",
                          [&](const Field& expression) { read_expression(expression, reading); });
    }
    reading.read_each(vrm["firstPerson"]["meshAnnotations"], "a first-person rule", [&](const Field& rule) {
        const auto type = static_cast<FirstPerson>(rule["type"].choice(vrm_first_person_types));
        reading.out.first_person[reading.node_in(rule["node"])] = type;
    });
    if (vrm["meta"]) {
        reading.out.vrm.meta = meta_of_vrm_1(vrm["meta"]);
    }
    if (vrm["meta"]["thumbnailImage"]) {
        UnkeptThings::note("the VRM's thumbnail");
    }
    if (vrm["lookAt"]) {
        UnkeptThings::note("eye gaze (lookAt)");
    }
}

void read_vrm_1_springs(const Field& spring_bone, VrmReading& reading) {
    std::vector<SpringCollider>& colliders = reading.out.vrm.colliders;
    std::vector<std::optional<std::size_t>> kept; // Ours, for each of the file's colliders.
    reading.read_each(spring_bone["colliders"], "a collider", [&](const Field& collider) {
        kept.emplace_back();
        colliders.push_back(collider_in(collider, reading));
        kept.back() = colliders.size() - 1;
        if (collider["extensions"].children().size() > 0) {
            UnkeptThings::note("the extended shapes of colliders");
        }
    });
    reading.read_each(spring_bone["colliderGroups"], "a group of colliders", [&](const Field& group) {
        std::vector<std::size_t>& members = reading.collider_groups.emplace_back();
        for (const Field& collider : group["colliders"].items()) {
            if (const std::optional<std::size_t> ours = kept[collider.index(kept.size())]) {
                members.push_back(*ours);
            }
        }
    });
    reading.read_each(spring_bone["springs"], "a spring", [&](const Field& spring) { read_spring(spring, reading); });
}

void read_vrm_1_constraints(VrmReading& reading) {
    bool has_warned = false;
    for (int node = 0; node < std::ssize(reading.gltf.nodes); ++node) {
        const tinygltf::Value& fields = extension(reading.gltf.nodes[node].extensions, "VRMC_node_constraint");
        try {
            if (fields.IsObject()) {
                reading.out.vrm.constraints.push_back(constraint_of(node, member(fields, "constraint"), reading));
            }
        } catch (const Failure& fault) {
            if (!std::exchange(has_warned, true)) {
                reading.warn(fmt::format("the constraint of nodes[{}] is left out: {}", node, fault.what()));
            }
        }
    }
}

} // namespace marionette::formats
