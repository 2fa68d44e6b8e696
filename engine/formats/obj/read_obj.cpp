#include "engine/formats/readers.hpp"

#include "engine/formats/image/texture_file.hpp"
#include "engine/formats/material_fields.hpp"
#include "engine/formats/obj/obj_file.hpp"
#include "ik/model/surface.hpp"

#include <algorithm>
#include <map>

namespace marionette::formats {
namespace {

/// OBJ indexes positions, normals and UVs separately. Each triple that is used becomes a vertex, in the
/// order of the positions. A missing normal is zero.
Mesh joined(const ObjFile& file, const std::vector<ObjCorner>& corners) {
    std::vector<ObjCorner> vertices = corners;
    std::sort(vertices.begin(), vertices.end());
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    const bool has_uvs = std::ranges::any_of(vertices, [](const ObjCorner& vertex) { return vertex.uv >= 0; });
    Mesh mesh;
    for (const ObjCorner& vertex : vertices) {
        mesh.positions.push_back(file.positions[vertex.position]);
        mesh.normals.push_back(vertex.normal < 0 ? glm::vec3(0) : file.normals[vertex.normal]);
        if (const glm::vec2 uv = vertex.uv < 0 ? glm::vec2(0) : file.uvs[vertex.uv]; has_uvs) {
            mesh.uvs.emplace_back(uv.x, 1 - uv.y);
        }
    }
    mesh.indices.reserve(corners.size());
    for (const ObjCorner& corner : corners) {
        const auto found = std::lower_bound(vertices.begin(), vertices.end(), corner);
        mesh.indices.push_back(static_cast<std::uint32_t>(found - vertices.begin()));
    }
    return mesh;
}

/// Frees the run's own corners, as those of a large mesh take more memory than all else.
void move_corners(ObjFaces& run, std::vector<ObjCorner>& corners) {
    corners.insert(corners.end(), run.corners.begin(), run.corners.end());
    run.corners = std::vector<ObjCorner>();
}

void paint(Part& part, const ObjMaterial& material, TextureCache& cache) {
    if (!material.texture.empty() && !part.mesh.uvs.empty()) {
        part.texture = cache.find(material.texture);
    }
    // Some programs write black where the texture alone gives the colour.
    const bool is_untinted = part.texture && material.colour.value_or(glm::vec3(0)) == glm::vec3(0);
    part.colour = is_untinted ? glm::vec3(1) : material.colour.value_or(ik::neutral_grey);
    const bool has_normal_map = !material.normal_map.empty() && !part.mesh.uvs.empty();
    part.material =
        matte_material(material.name, part.texture.has_value(), material.dissolve.value_or(1 - material.transparency),
                       has_normal_map ? cache.find(material.normal_map) : std::nullopt);
}

} // namespace

Result<Mesh> read_obj(const std::filesystem::path& path) try {
    ObjFile file = read_obj_file(path);
    std::vector<ObjCorner> corners;
    for (ObjGroup& group : file.groups) {
        for (ObjFaces& run : group.runs) {
            move_corners(run, corners);
        }
    }
    Mesh mesh = joined(file, corners);
    ik::finish_normals(mesh);
    return mesh;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

Model read_obj_model(const std::filesystem::path& path) {
    struct Surface {
        const ObjMaterial* material = nullptr;
        std::vector<ObjCorner> corners;
    };
    ObjFile file = read_obj_file(path);
    Model model{.warnings = std::move(file.warnings)};
    const auto materials = read_materials(file, path, model.warnings);
    const ObjMaterial no_material{.order = -1};
    TextureCache cache(model, path);
    for (ObjGroup& group : file.groups) {
        std::map<int, Surface> by_order;
        for (ObjFaces& run : group.runs) {
            const auto found = materials.find(file.materials[run.material]);
            const ObjMaterial& material = found == materials.end() ? no_material : found->second;
            move_corners(run, by_order.try_emplace(material.order, Surface{&material}).first->second.corners);
        }
        for (const auto& [order, surface] : by_order) {
            Part part{.mesh = ik::transformed(joined(file, surface.corners), glm::dmat4(1)), .name = group.name};
            paint(part, *surface.material, cache);
            if (!part.mesh.indices.empty()) {
                model.parts.push_back(std::move(part));
            }
        }
    }
    return model;
}

} // namespace marionette::formats
