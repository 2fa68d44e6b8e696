#include "engine/formats/document/document_avatar.hpp"

#include "engine/formats/document/document_format.hpp"
#include "engine/formats/io/words.hpp"
#include "engine/formats/material_fields.hpp"

#include <fmt/format.h>

namespace marionette::formats {
namespace {

template <typename Enum>
Enum choice_in(const Field& field, Enum absent) {
    return field ? static_cast<Enum>(field.choice(document_format::names_of(absent))) : absent;
}

Sampler sampler_in(const Field& field) {
    if (!field) {
        return {};
    }
    field.expect_keys({"wrap_u", "wrap_v", "magnify", "minify", "mipmaps"});
    return {choice_in(field["wrap_u"], Wrap::repeat), choice_in(field["wrap_v"], Wrap::repeat),
            choice_in(field["magnify"], Filter::linear), choice_in(field["minify"], Filter::linear),
            field["mipmaps"] ? std::optional(choice_in(field["mipmaps"], Filter::linear)) : std::nullopt};
}

/// Reads the members of one object into fields, which keep their defaults where it has none.
class MemberReader {
public:
    MemberReader(const Field& object, std::size_t texture_count) : object_(object), texture_count_(texture_count) {}

    [[nodiscard]] Field take(std::string_view name) { return object_[names_.emplace_back(name)]; }

    template <typename Value>
    void read(std::string_view name, Value& value) {
        const Field field = take(name);
        if (!field) {
            return;
        }
        if constexpr (std::is_enum_v<Value>) {
            value = choice_in(field, value);
        } else if constexpr (std::is_same_v<Value, bool>) {
            value = field.flag_or(value);
        } else if constexpr (std::is_same_v<Value, int>) {
            value = static_cast<int>(field.within({-max_queue_offset, max_queue_offset}, 0));
        } else if constexpr (std::is_same_v<Value, float>) {
            value = static_cast<float>(field.number());
        } else if constexpr (std::is_same_v<Value, glm::vec3>) {
            value = field.vec3();
        } else if constexpr (std::is_same_v<Value, std::string>) {
            value = field.text();
        } else if constexpr (std::is_same_v<Value, Sampler>) {
            value = sampler_in(field);
        } else {
            field.expect_keys({"texture", "sampler", "second_uvs"});
            value = TextureMap{field["texture"].index(texture_count_), sampler_in(field["sampler"]),
                               field["second_uvs"].flag_or(false)};
        }
    }

    void refuse_others() const { object_.expect_keys(names_); }

private:
    Field object_;
    std::size_t texture_count_;
    std::vector<std::string_view> names_;
};

int joint_in(const Field& field, const Skeleton& skeleton) {
    const std::optional<int> joint = skeleton.find(field.text());
    if (!joint) {
        field.fail(fmt::format("names {}, which is not among the joints", quote(field.text())));
    }
    return *joint;
}

Vec3 vector_or_zero(const Field& field) {
    return field ? field.vec3() : Vec3{0};
}

Expression expression_in(const Field& field, std::size_t morph_count) {
    field.expect_keys({"name", "binary", "binds"});
    Expression expression{.name = field["name"].text(), .binary = field["binary"].flag_or(false)};
    for (const Field& bind : field["binds"].items()) {
        bind.expect_keys({"morph", "weight"});
        expression.binds.push_back({bind["morph"].index(morph_count), static_cast<float>(bind["weight"].number_or(1))});
    }
    return expression;
}

Spring spring_in(const Field& field, const Skeleton& skeleton, std::size_t collider_count) {
    field.expect_keys({"name", "joints", "colliders", "centre"});
    Spring spring{.name = field["name"].text(),
                  .centre = field["centre"] ? joint_in(field["centre"], skeleton) : no_joint};
    for (const Field& collider : field["colliders"].items()) {
        spring.colliders.push_back(collider.index(collider_count));
    }
    for (const Field& joint : field["joints"].items()) {
        joint.expect_keys({"joint", "tail", "stiffness", "drag", "gravity", "hit_radius"});
        const SpringJoint usual;
        spring.joints.push_back({joint_in(joint["joint"], skeleton), joint["tail"].direction(),
                                 joint["stiffness"].within({.min = 0}, usual.stiffness),
                                 joint["drag"].within({0, 1}, usual.drag), vector_or_zero(joint["gravity"]),
                                 joint["hit_radius"].within({.min = 0}, usual.hit_radius)});
    }
    std::ranges::stable_sort(spring.joints, {}, &SpringJoint::joint); // Parents first.
    return spring;
}

NodeConstraint constraint_in(const Field& field, const Skeleton& skeleton) {
    field.expect_keys({"kind", "joint", "source", "axis", "weight"});
    NodeConstraint constraint{static_cast<ConstraintKind>(field["kind"].choice(document_format::constraint_kinds)),
                              joint_in(field["joint"], skeleton), joint_in(field["source"], skeleton)};
    constraint.axis = field["axis"] ? field["axis"].vec3() : constraint.axis;
    constraint.weight = field["weight"].within({0, 1}, 1);
    if (!document_format::is_axis(constraint.axis)) {
        field["axis"].fail("must be one of the six axis directions, such as [0, -1, 0]");
    }
    if (constraint.source == constraint.joint) {
        field["source"].fail("must be another joint");
    }
    return constraint;
}

} // namespace

Material material_in(const Field& field, std::size_t texture_count) {
    Material material;
    MemberReader members(field, texture_count);
    for_each_material_field(material, [&](const char* name, auto& value) { members.read(name, value); });
    if (const Field toon = members.take("mtoon")) {
        MemberReader toon_members(toon, texture_count);
        for_each_toon_field(material.mtoon.emplace(), [&](const char* name, const char* /*in_gltf*/, auto& value) {
            toon_members.read(name, value);
        });
        toon_members.refuse_others();
    }
    members.refuse_others();
    return material;
}

Vrm vrm_in(const Field& field, const Model& model) {
    field.expect_keys({"meta", "expressions", "colliders", "springs", "constraints"});
    Vrm vrm{.meta = field["meta"] ? field["meta"].text() : ""};
    for (const Field& expression : field["expressions"].items()) {
        vrm.expressions.push_back(expression_in(expression, model.morphs.size()));
    }
    for (const Field& collider : field["colliders"].items()) {
        collider.expect_keys({"joint", "offset", "radius", "tail"});
        vrm.colliders.push_back({joint_in(collider["joint"], model.skeleton), vector_or_zero(collider["offset"]),
                                 collider["radius"].within({.min = 0}, 0),
                                 collider["tail"] ? std::optional(collider["tail"].vec3()) : std::nullopt});
    }
    for (const Field& spring : field["springs"].items()) {
        vrm.springs.push_back(spring_in(spring, model.skeleton, vrm.colliders.size()));
    }
    for (const Field& constraint : field["constraints"].items()) {
        vrm.constraints.push_back(constraint_in(constraint, model.skeleton));
    }
    return vrm;
}

} // namespace marionette::formats
