#include "engine/formats/export.hpp"

#include "engine/formats/image/colour.hpp"
#include "engine/formats/image/png.hpp"
#include "engine/formats/io/read_back.hpp"
#include "engine/formats/material_fields.hpp"
#include "engine/formats/readers.hpp"
#include "ik/model/surface.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace marionette::formats {
namespace {

/// As one word that starts no comment and continues no line.
std::string one_word(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter <= ' ' || letter == '#' || letter == '\\'; }, '_');
    return name;
}

/// OBJ indices start at 1 and run through the whole file.
struct Counts {
    std::size_t vertex = 1;
    std::size_t uv = 1;
};

template <typename Vector>
bool are_finite(const std::vector<Vector>& vectors) {
    return std::ranges::none_of(
        vectors, [](const Vector& vector) { return glm::any(glm::isnan(vector)) || glm::any(glm::isinf(vector)); });
}

std::size_t triangle_count(const std::vector<Part>& parts) {
    return std::accumulate(parts.begin(), parts.end(), std::size_t{0},
                           [](std::size_t sum, const Part& part) { return sum + part.mesh.indices.size() / 3; });
}

void write_mesh(const Mesh& mesh, Counts& first, std::string& text) {
    if (!are_finite(mesh.positions) || !are_finite(mesh.normals) || !are_finite(mesh.uvs)) {
        refuse_unreadable("a vertex is not a finite number, or is too far away for a float");
    }
    for (const glm::vec3& position : mesh.positions) {
        text += fmt::format("v {} {} {}\n", position.x, position.y, position.z);
    }
    for (const glm::vec2& uv : mesh.uvs) {
        text += fmt::format("vt {} {}\n", uv.x, 1 - uv.y);
    }
    for (const glm::vec3& normal : mesh.normals) {
        text += fmt::format("vn {} {} {}\n", normal.x, normal.y, normal.z);
    }
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const std::size_t index = mesh.indices[corner];
        text += fmt::format("{0} {1}/{2}/{1}{3}", corner % 3 == 0 ? "f" : "", first.vertex + index,
                            mesh.uvs.empty() ? "" : std::to_string(first.uv + index), corner % 3 == 2 ? "\n" : "");
        check_written_size(text.size(), max_obj_size);
    }
    first.vertex += mesh.positions.size();
    first.uv += mesh.uvs.size();
}

float opacity_of(const Part& part) {
    return part.material && part.material->alpha_mode == AlphaMode::blend ? part.material->alpha : 1;
}

/// MTL files get a colour, a texture and an opacity. Programs agree on little else.
void note_lost_looks(std::span<const Part> parts, Export& out) {
    const auto any = [&](bool (*has)(const Material&)) {
        return std::ranges::any_of(parts, [&](const Part& part) { return part.material && has(*part.material); });
    };
    const auto is_shiny = [](const Material& look) {
        return !look.unlit && !look.mtoon && (look.metallic > 0 || look.roughness < 1 || look.metallic_roughness_map);
    };
    out.note_lost_kinds(
        {{"metalness and roughness", any(is_shiny)},
         {"normal maps", any([](const Material& look) { return look.normal_map.has_value(); })},
         {"occlusion maps", any([](const Material& look) { return look.occlusion_map.has_value(); })},
         {"emissive colours", any([](const Material& look) { return look.emissive != glm::vec3(0); })},
         {"MToon shading", any([](const Material& look) { return look.mtoon.has_value(); })},
         {"unlit shading", any([](const Material& look) { return look.unlit && !look.mtoon; })},
         {"texture samplers", any([](const Material& look) { return look.base_sampler != Sampler{}; })},
         {"alpha modes", any([](const Material& look) {
              return look.alpha_mode == AlphaMode::blend
                         ? look.alpha == 1
                         : look.alpha_mode == AlphaMode::mask && look.alpha_cutoff != plain_material(true).alpha_cutoff;
          })},
         {"vertex colours", std::ranges::any_of(parts, [](const Part& part) { return !part.mesh.colours.empty(); })}});
}

} // namespace

Export write_obj(const Model& model, std::string stem) {
    const std::vector<Part> parts = bake(model, rest_pose(model.skeleton)).parts;
    const std::size_t faces = triangle_count(parts);
    if (faces == 0) {
        throw Failure("there is no mesh to write; a skeleton alone goes in .skel, .xml, .bvh, .gltf or .glb");
    }
    stem = one_word(std::move(stem));
    const bool has_paint = std::ranges::any_of(model.parts, [](const Part& part) {
        return part.texture || part.colour != ik::neutral_grey || opacity_of(part) < 1;
    });
    const auto image_name = [&](std::size_t texture) { return fmt::format("{}_texture{}.png", stem, texture); };
    Export out{.bytes = has_paint ? fmt::format("mtllib {}.mtl\n", stem) : ""};
    out.bytes += fmt::format("# Faces: {}\n", faces); // So that the reader can tell if the file is cut short.
    std::string materials;
    Counts first;
    int index = 0;
    std::set<std::size_t> textures;
    std::vector<std::string> renamed;
    for (const Part& part : parts) {
        out.bytes += fmt::format("o {}\n", part.name.empty() ? fmt::format("part_{}", index) : one_word(part.name));
        if (std::ranges::any_of(part.name, [](unsigned char letter) { return letter < ' '; })) {
            renamed.push_back(one_word(part.name));
        }
        out.bytes += has_paint ? fmt::format("usemtl paint_{}\n", index) : "";
        write_mesh(part.mesh, first, out.bytes);
        const glm::vec3 colour = srgb_from_linear(part.colour);
        materials += fmt::format("newmtl paint_{}\nKd {:g} {:g} {:g}\n", index++, colour.x, colour.y, colour.z);
        materials += opacity_of(part) < 1 ? fmt::format("d {:g}\n", opacity_of(part)) : "";
        if (part.texture) {
            materials += fmt::format("map_Kd {}\n", image_name(*part.texture));
            textures.insert(*part.texture);
        }
    }
    check_written_text(out.bytes, max_obj_size);
    if (has_paint) {
        out.sidecar_files.emplace_back(stem + ".mtl", std::move(materials));
    }
    for (const std::size_t texture : textures) {
        out.sidecar_files.emplace_back(image_name(texture), encode_png(model.textures[texture]));
    }
    if (model.skeleton.size() > 0) {
        out.losses.emplace_back(
            "OBJ holds no joints or skin weights, so the meshes are written at rest; .glb keeps them");
    }
    out.note_loss("names that the format cannot spell get underscores", renamed);
    note_lost_looks(parts, out);
    out.note_lost_clips(model);
    out.note_lost_conventions(model);
    out.note_lost_avatar(model);
    return out;
}

} // namespace marionette::formats
