#include "engine/formats/document/document_avatar.hpp"

#include "engine/formats/document/document_format.hpp"
#include "engine/formats/io/json_text.hpp"
#include "engine/formats/material_fields.hpp"

namespace marionette::formats {
namespace {

namespace spelling = document_format;

template <typename Plain>
JsonValue json_of(const Plain& value) {
    if constexpr (std::is_enum_v<Plain>) {
        return spelling::names_of(value)[static_cast<std::size_t>(value)];
    } else {
        return value;
    }
}

JsonValue json_of(const glm::vec3& colour) {
    return std::array{colour.r, colour.g, colour.b};
}

JsonValue json_of(const Sampler& sampler) {
    return JsonObject{{"wrap_u", json_of(sampler.wrap_u)},
                      {"wrap_v", json_of(sampler.wrap_v)},
                      {"magnify", json_of(sampler.magnify)},
                      {"minify", json_of(sampler.minify)},
                      {"mipmaps", sampler.mipmaps ? json_of(*sampler.mipmaps) : JsonValue()}};
}

JsonValue json_of(const std::optional<TextureMap>& map) {
    JsonObject members{{"texture", map.value().texture}};
    if (map->sampler != Sampler{}) {
        members.push_back({"sampler", json_of(map->sampler)});
    }
    if (map->second_uvs) {
        members.push_back({"second_uvs", true});
    }
    return members;
}

template <typename Value>
void add_member(JsonObject& members, const char* name, const Value& value) {
    if constexpr (std::is_same_v<Value, std::optional<TextureMap>> || std::is_same_v<Value, Sampler>) {
        if (value == Value{}) {
            return;
        }
    }
    members.push_back({name, json_of(value)});
}

} // namespace

std::string material_text(const Material& material) {
    JsonObject members;
    for_each_material_field(material, [&](const char* name, const auto& value) { add_member(members, name, value); });
    if (material.mtoon) {
        JsonObject toon;
        for_each_toon_field(*material.mtoon, [&](const char* name, const char* /*in_gltf*/, const auto& value) {
            add_member(toon, name, value);
        });
        members.push_back({"mtoon", toon});
    }
    return JsonValue(members).text;
}

std::string expression_text(const Expression& expression) {
    std::vector<JsonObject> binds;
    binds.reserve(expression.binds.size());
    for (const MorphBind& bind : expression.binds) {
        binds.push_back({{"morph", bind.morph}, {"weight", bind.weight}});
    }
    return JsonValue(JsonObject{{"name", expression.name}, {"binary", expression.binary}, {"binds", binds}}).text;
}

std::string collider_text(const SpringCollider& collider, const Skeleton& skeleton) {
    JsonObject members{
        {"joint", skeleton[collider.joint].name}, {"offset", collider.offset}, {"radius", collider.radius}};
    if (collider.tail) {
        members.push_back({"tail", *collider.tail});
    }
    return JsonValue(members).text;
}

std::string spring_text(const Spring& spring, const Skeleton& skeleton) {
    std::vector<JsonObject> joints;
    joints.reserve(spring.joints.size());
    for (const SpringJoint& joint : spring.joints) {
        joints.push_back({{"joint", skeleton[joint.joint].name},
                          {"tail", joint.tail},
                          {"stiffness", joint.stiffness},
                          {"drag", joint.drag},
                          {"gravity", joint.gravity},
                          {"hit_radius", joint.hit_radius}});
    }
    JsonObject members{{"name", spring.name}, {"colliders", spring.colliders}, {"joints", joints}};
    if (spring.centre != no_joint) {
        members.push_back({"centre", skeleton[spring.centre].name});
    }
    return JsonValue(members).text;
}

std::string constraint_text(const NodeConstraint& constraint, const Skeleton& skeleton) {
    return JsonValue(JsonObject{{"kind", json_of(constraint.kind)},
                                {"joint", skeleton[constraint.joint].name},
                                {"source", skeleton[constraint.source].name},
                                {"axis", constraint.axis},
                                {"weight", constraint.weight}})
        .text;
}

} // namespace marionette::formats
