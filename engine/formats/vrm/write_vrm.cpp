#include "engine/formats/gltf/gltf_builder.hpp"

#include "engine/formats/io/json_text.hpp"
#include "engine/formats/vrm/vrm_meta.hpp"
#include "engine/formats/vrm/vrm_reader.hpp"

namespace marionette::formats {
namespace {

using tinygltf::Value;
using Object = Value::Object;
using Array = Value::Array;

constexpr std::array preset_expressions{"happy",      "angry",  "sad",      "relaxed",  "surprised", "aa",
                                        "ih",         "ou",     "ee",       "oh",       "blink",     "blinkLeft",
                                        "blinkRight", "lookUp", "lookDown", "lookLeft", "lookRight", "neutral"};

constexpr std::array required_bones{"hips",         "spine",         "head",          "leftUpperLeg",  "leftLowerLeg",
                                    "leftFoot",     "rightUpperLeg", "rightLowerLeg", "rightFoot",     "leftUpperArm",
                                    "leftLowerArm", "leftHand",      "rightUpperArm", "rightLowerArm", "rightHand"};

Value text(std::string_view words) {
    return Value(valid_utf8(words));
}

Value point(const Vec3& at) {
    return list_of({at.x, at.y, at.z});
}

/// tinygltf would write an empty list or object as null.
template <typename Items>
void put_unless_empty(Object& owner, const std::string& name, Items items) {
    if (!items.empty()) {
        owner[name] = Value(std::move(items));
    }
}

Object versioned() {
    return {{"specVersion", text("1.0")}};
}

Object humanoid_of(const Model& model) {
    Object bones;
    for (const auto& [bone, joint] : model.humanoid) {
        bones[valid_utf8(bone)] = Value(Object{{"node", Value(joint)}});
    }
    Object humanoid;
    put_unless_empty(humanoid, "humanBones", std::move(bones));
    return humanoid;
}

Object as_presets_and_customs(const Object& expressions) {
    Object presets;
    Object customs;
    for (const auto& [name, expression] : expressions) {
        (std::ranges::count(preset_expressions, name) > 0 ? presets : customs)[name] = expression;
    }
    Object groups;
    put_unless_empty(groups, "preset", std::move(presets));
    put_unless_empty(groups, "custom", std::move(customs));
    return groups;
}

Object expressions_of(const Vrm& vrm, std::span<const MeshNode> mesh_nodes) {
    std::map<std::size_t, std::vector<Object>> targets_by_morph;
    for (const MeshNode& shown : mesh_nodes) {
        for (int index = 0; index < std::ssize(shown.morphs); ++index) {
            targets_by_morph[shown.morphs[index]].push_back({{"node", Value(shown.node)}, {"index", Value(index)}});
        }
    }
    Object expressions;
    for (const Expression& expression : vrm.expressions) {
        Array binds;
        for (const MorphBind& bind : expression.binds) {
            for (Object target : targets_by_morph[bind.morph]) {
                target["weight"] = Value(bind.weight);
                binds.emplace_back(std::move(target));
            }
        }
        Object fields{{"isBinary", Value(expression.binary)}};
        put_unless_empty(fields, "morphTargetBinds", std::move(binds));
        expressions.emplace(valid_utf8(expression.name), std::move(fields));
    }
    return as_presets_and_customs(expressions);
}

Object first_person_of(std::span<const MeshNode> mesh_nodes) {
    Array rules;
    for (const MeshNode& shown : mesh_nodes) {
        if (shown.first_person != FirstPerson::automatic) {
            rules.emplace_back(
                Object{{"node", Value(shown.node)},
                       {"type", text(vrm_first_person_types[static_cast<std::size_t>(shown.first_person)])}});
        }
    }
    Object first_person;
    put_unless_empty(first_person, "meshAnnotations", std::move(rules));
    return first_person;
}

/// What keeps a model with `meta` from being a VRM 1.0, or nothing.
std::optional<std::string> why_no_vrm(const Model& model, std::span<const glm::dmat4> world) {
    for (const char* bone : required_bones) {
        if (!model.humanoid.contains(bone)) {
            return std::string("it has no bone ") + bone;
        }
    }
    if (world[model.humanoid.at("leftUpperArm")][3].x < world[model.humanoid.at("rightUpperArm")][3].x) {
        return "it faces -Z, as VRM 0.x does";
    }
    return std::nullopt;
}

/// Other programs would take a VRMC_vrm extension at its word, and show a figure that faces -Z backward. Turning the
/// figure would move its joints and clips. So what is no valid VRM 1.0 has the same object among the file's extras.
void add_avatar(const Model& model, std::span<const glm::dmat4> world, GltfBuilder& builder, Export& out) {
    Object avatar;
    put_unless_empty(avatar, "humanoid", humanoid_of(model));
    put_unless_empty(avatar, "expressions", expressions_of(model.vrm, builder.mesh_nodes));
    put_unless_empty(avatar, "firstPerson", first_person_of(builder.mesh_nodes));
    const bool has_meta = !model.vrm.meta.empty();
    if (has_meta) {
        put_unless_empty(avatar, "meta", meta_as_value(model.vrm.meta).Get<Object>());
    }
    if (avatar.empty()) {
        return;
    }
    avatar.merge(versioned());
    const std::optional<std::string> fault = why_no_vrm(model, world);
    if (has_meta && !fault) {
        builder.add_extension(builder.gltf.extensions, "VRMC_vrm", std::move(avatar));
        return;
    }
    builder.gltf.extras = Value(Object{{"marionette", Value(Object{{"VRMC_vrm", Value(std::move(avatar))}})}});
    if (has_meta) {
        out.losses.push_back("the file is no VRM 1.0, since " + *fault +
                             "; only Marionette will find its humanoid bones, expressions and terms of use");
    }
}

/// Morphs with no mesh are the expressions of a `.vrma` clip.
void add_clip_expressions(const Model& model, GltfBuilder& builder) {
    Object expressions;
    for (std::size_t morph = 0; morph < model.morphs.size(); ++morph) {
        tinygltf::Node node;
        node.name = valid_utf8(model.morphs[morph].name);
        if (const auto [entry, is_new] = expressions.try_emplace(node.name); is_new) {
            builder.expression_nodes[morph] = builder.add_node(std::move(node), no_joint);
            entry->second = Value(Object{{"node", Value(builder.expression_nodes[morph])}});
        }
    }
    Object animation = versioned();
    put_unless_empty(animation, "humanoid", humanoid_of(model));
    put_unless_empty(animation, "expressions", as_presets_and_customs(expressions));
    builder.add_extension(builder.gltf.extensions, "VRMC_vrm_animation", std::move(animation));
}

Value collider_of(const SpringCollider& collider) {
    Object shape{{"offset", point(collider.offset)}, {"radius", Value(collider.radius)}};
    if (collider.tail) {
        shape["tail"] = point(*collider.tail);
    }
    return Value(Object{{"node", Value(collider.joint)},
                        {"shape", Value(Object{{collider.tail ? "capsule" : "sphere", Value(std::move(shape))}})}});
}

Value spring_joint_of(const SpringJoint& joint) {
    const double power = glm::length(joint.gravity);
    return Value(Object{{"node", Value(joint.joint)},
                        {"stiffness", Value(joint.stiffness)},
                        {"dragForce", Value(joint.drag)},
                        {"gravityPower", Value(power)},
                        {"gravityDir", point(power > 0 ? joint.gravity / power : Vec3{0, -1, 0})},
                        {"hitRadius", Value(joint.hit_radius)}});
}

/// VRM 1.0 has chains, in which each joint ends at the next, and the last is only an end.
class ChainWriter {
public:
    ChainWriter(const Skeleton& skeleton, std::span<const glm::dmat4> world, GltfBuilder& builder)
        : skeleton_(skeleton), world_(world), builder_(builder) {}

    std::vector<Array> chains_of(std::span<const SpringJoint> joints) {
        std::vector<Array> chains(1);
        for (std::size_t index = 0; index < joints.size(); ++index) {
            const SpringJoint& joint = joints[index];
            chains.back().push_back(spring_joint_of(joint));
            if (index + 1 == joints.size() || !ends_at(joint, joints[index + 1].joint)) {
                chains.back().emplace_back(Object{{"node", Value(end_node(joint))}});
                chains.emplace_back();
            }
        }
        chains.pop_back();
        return chains;
    }

private:
    [[nodiscard]] bool ends_at(const SpringJoint& joint, int other) const {
        constexpr double rounding_share = 1e-6;
        const Vec3 head = world_[joint.joint][3];
        const Vec3 tail = world_[joint.joint] * glm::dvec4(joint.tail, 1);
        return other < skeleton_.size() && is_below(skeleton_, other, joint.joint) &&
               glm::distance(tail, Vec3(world_[other][3])) < rounding_share * glm::distance(head, tail);
    }

    int end_node(const SpringJoint& joint) {
        for (const int child : builder_.gltf.nodes[joint.joint].children) {
            if (ends_at(joint, child)) {
                return child;
            }
        }
        tinygltf::Node node;
        node.name = valid_utf8(skeleton_[joint.joint].name) + "_tail";
        node.translation = {joint.tail.x, joint.tail.y, joint.tail.z};
        node.extras = extras_of_spring_tail();
        return builder_.add_node(std::move(node), joint.joint);
    }

    const Skeleton& skeleton_;
    std::span<const glm::dmat4> world_;
    GltfBuilder& builder_;
};

void add_springs(const Model& model, std::span<const glm::dmat4> world, GltfBuilder& builder) {
    Array colliders;
    std::ranges::transform(model.vrm.colliders, std::back_inserter(colliders), collider_of);
    Array groups;
    std::map<std::vector<std::size_t>, int> group_by_colliders;
    Array springs;
    ChainWriter writer(model.skeleton, world, builder);
    for (const Spring& spring : model.vrm.springs) {
        Object fields{{"name", text(spring.name)}};
        if (spring.centre != no_joint) {
            fields["center"] = Value(spring.centre);
        }
        if (!spring.colliders.empty()) {
            const auto [group, is_new] = group_by_colliders.try_emplace(spring.colliders);
            if (is_new) {
                Array members;
                for (const std::size_t collider : spring.colliders) {
                    members.emplace_back(static_cast<int>(collider));
                }
                group->second = push(groups, Value(Object{{"colliders", Value(std::move(members))}}));
            }
            fields["colliderGroups"] = Value(Array{Value(group->second)});
        }
        for (Array& chain : writer.chains_of(spring.joints)) {
            fields["joints"] = Value(std::move(chain));
            springs.emplace_back(fields);
        }
    }
    Object spring_bone;
    put_unless_empty(spring_bone, "colliders", std::move(colliders));
    put_unless_empty(spring_bone, "colliderGroups", std::move(groups));
    put_unless_empty(spring_bone, "springs", std::move(springs));
    if (!spring_bone.empty()) {
        spring_bone.merge(versioned());
        builder.add_extension(builder.gltf.extensions, "VRMC_springBone", std::move(spring_bone));
    }
}

void add_constraint(const NodeConstraint& constraint, GltfBuilder& builder) {
    const Vec3 size = glm::abs(constraint.axis);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    Object fields{{"source", Value(constraint.source)}, {"weight", Value(constraint.weight)}};
    if (constraint.kind == ConstraintKind::roll) {
        fields["rollAxis"] = text(vrm_roll_axes[axis]);
    } else if (constraint.kind == ConstraintKind::aim) {
        fields["aimAxis"] = text(vrm_aim_axes[constraint.axis[axis] < 0 ? axis + 3 : axis]);
    }
    Object whole = versioned();
    const std::string kind(vrm_constraint_kinds[static_cast<std::size_t>(constraint.kind)]);
    whole["constraint"] = Value(Object{{kind, Value(std::move(fields))}});
    builder.add_extension(builder.gltf.nodes[constraint.joint].extensions, "VRMC_node_constraint", std::move(whole));
}

} // namespace

void add_vrm(const Model& model, GltfBuilder& builder, Export& out) {
    const std::vector<glm::dmat4> world = world_matrices(model.skeleton, rest_pose(model.skeleton));
    if (model.parts.empty() && !model.morphs.empty() && model.vrm.meta.empty()) {
        add_clip_expressions(model, builder);
    } else {
        add_avatar(model, world, builder, out);
    }
    add_springs(model, world, builder);
    for (const NodeConstraint& constraint : model.vrm.constraints) {
        add_constraint(constraint, builder);
    }
}

} // namespace marionette::formats
