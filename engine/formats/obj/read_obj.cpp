#include "engine/formats/readers.hpp"

#include "engine/formats/image/colour.hpp"
#include "engine/formats/image/texture_file.hpp"
#include "engine/formats/obj/obj_file.hpp"
#include "engine/formats/simple_looks.hpp"
#include "engine/formats/unkept.hpp"
#include "ik/model/surface.hpp"

#include <algorithm>
#include <map>

namespace marionette::formats {
namespace {

/// OBJ indexes positions, normals and UVs separately. Each triple that is used becomes a vertex, in the
/// order of the positions. A missing normal is zero. `colours` is empty, or has one for each position.
Mesh joined(const ObjFile& file, const std::vector<ObjCorner>& corners, std::span<const glm::vec3> colours = {}) {
    std::vector<ObjCorner> vertices = corners;
    std::sort(vertices.begin(), vertices.end());
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    const bool has_uvs = std::ranges::any_of(vertices, [](const ObjCorner& vertex) { return vertex.uv >= 0; });
    Mesh mesh;
    for (const ObjCorner& vertex : vertices) {
        mesh.positions.push_back(file.positions[vertex.position]);
        mesh.normals.push_back(vertex.normal < 0 ? glm::vec3(0) : file.normals[vertex.normal]);
        if (!colours.empty()) {
            mesh.colours.emplace_back(colours[vertex.position], 1);
        }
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

/// Linear, and white for a position that has none. Some programs count to 255.
std::vector<glm::vec3> vertex_colours(const ObjFile& file) {
    const bool are_bytes = std::ranges::any_of(file.colours, [](const glm::vec3& colour) {
        return std::max({colour.r, colour.g, colour.b}) >= 2;
    });
    std::vector<glm::vec3> colours(file.colours.empty() ? 0 : file.positions.size(), glm::vec3(1));
    std::ranges::transform(file.colours, colours.begin(), [&](const glm::vec3& given) {
        const glm::vec3 colour = given / (are_bytes ? 255.0F : 1.0F);
        return given.r < 0 || colour == glm::vec3(1) ? glm::vec3(1) : linear_from_srgb(colour);
    });
    return colours;
}

/// A bump map is meant to hold heights, but Blender and others put normals there. Those are bluish.
Result<Texture> read_bump_map(const std::filesystem::path& owner, const std::string& name) {
    Result<Texture> texture = read_texture_beside(owner, name);
    if (!texture) {
        return texture;
    }
    std::array<double, 4> sums{};
    for (std::size_t byte = 0; byte < texture->pixels.size(); ++byte) {
        sums[byte % 4] += texture->pixels[byte];
    }
    constexpr double least_blueness = 1.2;
    if (sums[2] <= least_blueness * std::max(sums[0], sums[1])) {
        return Error{"it is no normal map, and height maps are not read"};
    }
    return texture;
}

class Painter {
public:
    Painter(Model& model, const std::filesystem::path& path) : model_(model), path_(path), cache_(model, path) {}

    void paint(Part& part, const ObjMaterial& material) {
        part.texture = map_for(part, material.texture);
        // Some programs write black where the texture alone gives the colour.
        const bool is_untinted = part.texture && material.colour.value_or(glm::vec3(0)) == glm::vec3(0);
        part.colour = is_untinted ? glm::vec3(1) : material.colour.value_or(ik::neutral_grey);
        settle_vertex_colours(part, material);
        part.material =
            matte_material(material.name, part.texture.has_value(),
                           material.dissolve.value_or(1 - material.transparency), map_for(part, material.normal_map));
        add_bumps(part, material);
        const std::optional<std::size_t> glow = map_for(part, material.emissive_map);
        // Without its map, all of the surface would glow.
        add_glow(part, material.name, glow || material.emissive_map.empty() ? material.emissive : glm::vec3(0), glow);
        if (material.metallic > 0 || material.roughness < 1) {
            material_for(part, material.name).metallic = material.metallic;
            material_for(part, material.name).roughness = material.roughness;
        }
        if (!part.mesh.indices.empty() && noted_.insert(&material).second) {
            note_losses(part, material);
        }
    }

    [[nodiscard]] std::optional<std::string> warning() const { return left_out_warning(path_, lost_); }

private:
    std::optional<std::size_t> map_for(const Part& part, const std::string& name) {
        return name.empty() || part.mesh.uvs.empty() ? std::nullopt : cache_.find(name);
    }

    void settle_vertex_colours(Part& part, const ObjMaterial& material) {
        std::vector<glm::vec4>& colours = part.mesh.colours;
        if (std::ranges::all_of(colours, [](const glm::vec4& colour) { return colour == glm::vec4(1); })) {
            colours.clear();
        } else if (part.texture) {
            lost_.emplace(colours_beside_texture);
            colours.clear();
        } else {
            part.colour = tint_of_vertex_colours(material.colour);
        }
    }

    void add_bumps(Part& part, const ObjMaterial& material) {
        if (material.bump_map.empty() || material.bump_map == material.normal_map || part.mesh.uvs.empty()) {
            return;
        }
        if (!material.normal_map.empty()) {
            lost_.emplace("bump maps beside normal maps");
        } else if (const auto map = cache_.find(material.bump_map + " (bump)",
                                                [&] { return read_bump_map(path_, material.bump_map); })) {
            material_for(part, material.name).normal_map = TextureMap{*map};
            material_for(part, material.name).normal_scale = material.bump_scale;
        }
    }

    void note_losses(const Part& part, const ObjMaterial& material) {
        lost_.insert(material.lost.begin(), material.lost.end());
        if (!material.ambient_map.empty() && material.ambient_map != material.texture) {
            lost_.emplace("ambient maps");
        }
        if (!material.opacity_map.empty() &&
            (material.opacity_map != material.texture || !has_only_holes(part, model_))) {
            lost_.emplace("opacity maps");
        }
    }

    const Model& model_;
    std::filesystem::path path_;
    TextureCache cache_;
    std::set<std::string> lost_;
    std::set<const ObjMaterial*> noted_;
};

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
    const std::vector<glm::vec3> colours = vertex_colours(file);
    Painter painter(model, path);
    for (ObjGroup& group : file.groups) {
        std::map<int, Surface> by_order;
        for (ObjFaces& run : group.runs) {
            const auto found = materials.find(file.materials[run.material]);
            const ObjMaterial& material = found == materials.end() ? no_material : found->second;
            move_corners(run, by_order.try_emplace(material.order, Surface{&material}).first->second.corners);
        }
        for (const auto& [order, surface] : by_order) {
            Part part{.mesh = ik::transformed(joined(file, surface.corners, colours), glm::dmat4(1)),
                      .name = group.name};
            painter.paint(part, *surface.material);
            if (!part.mesh.indices.empty()) {
                model.parts.push_back(std::move(part));
            }
        }
    }
    if (const std::optional<std::string> warning = painter.warning()) {
        model.warnings.push_back(*warning);
    }
    return model;
}

} // namespace marionette::formats
