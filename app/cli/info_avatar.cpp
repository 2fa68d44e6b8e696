#include "app/cli/info_avatar.hpp"

#include "engine/formats/document/document_format.hpp"
#include "engine/formats/material_fields.hpp"
#include "engine/formats/vrm/vrm_meta.hpp"
#include "engine/platform/log.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace marionette::cli {
namespace {

namespace spelling = formats::document_format;
using Lines = std::vector<std::string>;

std::string named(const std::string& name) {
    return name.empty() ? "(no name)" : platform::printable(name);
}

std::string section(std::string_view title, const Lines& lines) {
    return lines.empty() ? "" : fmt::format("\n{}: {}\n\n{}\n", title, lines.size(), fmt::join(lines, "\n"));
}

template <typename Items, typename Describe>
Lines lines_of(const Items& items, const Describe& describe) {
    Lines lines(items.size());
    std::ranges::transform(items, lines.begin(), describe);
    return lines;
}

std::string describe_material(const Part& part, const Material& material) {
    std::string text = named(material.name);
    text += material.mtoon ? "  MToon"
            : material.unlit
                ? "  unlit"
                : fmt::format("  metallic {:.3g}  roughness {:.3g}", material.metallic, material.roughness);
    text += fmt::format("  {}", spelling::alpha_modes[static_cast<std::size_t>(material.alpha_mode)]);
    text += material.double_sided ? "  double-sided" : "";
    text += material.emissive != glm::vec3(0) ? "  emissive" : "";
    text += material.mtoon && material.mtoon->outline != OutlineMode::none ? "  outline" : "";
    Lines maps(part.texture ? 1 : 0, "base");
    const auto add_map = [&]<typename Value>(std::string_view name, const Value& value) {
        if constexpr (std::is_same_v<Value, std::optional<TextureMap>>) {
            if (value) {
                maps.emplace_back(name.substr(0, name.rfind("_map")));
            }
        }
    };
    formats::for_each_material_field(material, add_map);
    if (material.mtoon) {
        formats::for_each_toon_field(*material.mtoon, [&](const char* name, const char* /*in_gltf*/,
                                                          const auto& value) { add_map(name, value); });
    }
    return maps.empty() ? text : fmt::format("{}  maps {}", text, fmt::join(maps, ", "));
}

/// Parts that share a material give one line.
Lines describe_materials(const Model& model) {
    Lines lines;
    std::set<std::string> seen;
    for (const Part& part : model.parts) {
        if (part.material) {
            if (std::string line = describe_material(part, *part.material); seen.insert(line).second) {
                lines.push_back(std::move(line));
            }
        }
    }
    return lines;
}

Lines describe_morphs(const Model& model) {
    std::vector<std::size_t> vertices(model.morphs.size());
    std::vector<const Part*> owners(model.morphs.size());
    for (const Part& part : model.parts) {
        for (const MorphTarget& target : part.mesh.targets) {
            vertices[target.morph] += target.vertices.size();
            owners[target.morph] = &part;
        }
    }
    std::vector<bool> is_animated(model.morphs.size());
    for (const Clip& clip : model.clips) {
        for (const MorphTrack& track : clip.morphs) {
            is_animated[track.morph] = true;
        }
    }
    Lines lines;
    for (std::size_t index = 0; index < model.morphs.size(); ++index) {
        const Morph& morph = model.morphs[index];
        std::string& line = lines.emplace_back(named(morph.name));
        line += owners[index] != nullptr ? fmt::format("  moves {} of {}", vertices[index], named(owners[index]->name))
                                         : "";
        line += morph.weight != 0 ? fmt::format("  weight {:g}", morph.weight) : "";
        line += is_animated[index] ? "  animated" : "";
    }
    return lines;
}

Lines describe_first_person(const Model& model) {
    Lines lines;
    for (const Part& part : model.parts) {
        if (part.first_person != FirstPerson::automatic) {
            lines.push_back(fmt::format("{}  {}", named(part.name),
                                        spelling::first_person_rules[static_cast<std::size_t>(part.first_person)]));
        }
    }
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    return lines;
}

} // namespace

std::string describe_avatar(const Model& model) {
    const Vrm& vrm = model.vrm;
    const auto joint = [&](int index) { return named(model.skeleton[index].name); };
    const auto expression = [&](const Expression& each) {
        const Lines binds = lines_of(each.binds, [&](const MorphBind& bind) {
            return fmt::format("  {} * {:g}", named(model.morphs[bind.morph].name), bind.weight);
        });
        return fmt::format("{}{}{}", named(each.name), each.binary ? "  binary" : "", fmt::join(binds, ""));
    };
    const auto spring = [&](const Spring& each) {
        const Lines joints = lines_of(each.joints, [&](const SpringJoint& swinging) { return joint(swinging.joint); });
        return fmt::format("{}  {} colliders  swings {}", named(each.name), each.colliders.size(),
                           fmt::join(joints, ", "));
    };
    const auto collider = [&](const SpringCollider& each) {
        return fmt::format("{} radius {:g}  on {}", each.tail ? "capsule" : "sphere", each.radius, joint(each.joint));
    };
    const auto constraint = [&](const NodeConstraint& each) {
        return fmt::format("{}  {}  source {}  weight {:g}", joint(each.joint),
                           spelling::constraint_kinds[static_cast<std::size_t>(each.kind)], joint(each.source),
                           each.weight);
    };
    return section("materials", describe_materials(model)) + section("morphs", describe_morphs(model)) +
           (vrm.meta.empty() ? "" : fmt::format("\nVRM: {}\n", platform::printable(formats::meta_credit(vrm.meta)))) +
           section("expressions", lines_of(vrm.expressions, expression)) +
           section("springs", lines_of(vrm.springs, spring)) + section("colliders", lines_of(vrm.colliders, collider)) +
           section("constraints", lines_of(vrm.constraints, constraint)) +
           section("first-person rules", describe_first_person(model));
}

} // namespace marionette::cli
