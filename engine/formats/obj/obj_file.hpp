// What an OBJ file and its MTL files say, before it becomes meshes.
#pragma once

#include <glm/glm.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace marionette::formats {

/// Indices from 0, or -1 for none.
struct ObjCorner {
    int position = -1;
    int normal = -1;
    int uv = -1;

    bool operator==(const ObjCorner&) const = default;
    bool operator<(const ObjCorner& other) const {
        return std::tie(position, normal, uv) < std::tie(other.position, other.normal, other.uv);
    }
};

/// Consecutive faces with one material, as three corners for each triangle.
struct ObjFaces {
    std::size_t material = 0; ///< An index into ObjFile::materials.
    std::vector<ObjCorner> corners;
};

/// An object or a group that has faces.
struct ObjGroup {
    std::string name;
    std::vector<ObjFaces> runs;
};

struct ObjFile {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> colours; ///< As in the file, up to the last position that has one. Negative for none.
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs; ///< With V upward, as in the file.
    std::vector<ObjGroup> groups;
    std::vector<std::string> materials{""}; ///< What follows each `usemtl`.
    std::vector<std::string> libraries;     ///< What follows each `mtllib`.
    std::vector<std::string> warnings;
};

/// A fault, or a file with no faces, throws a Failure.
ObjFile read_obj_file(const std::filesystem::path& path);

struct ObjMaterial {
    int order = 0;                   ///< Among the definitions.
    std::optional<glm::vec3> colour; ///< Linear.
    std::string texture;
    std::string normal_map;
    std::optional<float> dissolve; ///< `d`, the opacity. It overrides `Tr`.
    float transparency = 0;
    std::string name;
    std::string bump_map; ///< Heights or normals.
    float bump_scale = 1;
    glm::vec3 emissive{0}; ///< Linear.
    std::string emissive_map;
    std::string opacity_map;
    std::string ambient_map;
    float metallic = 0;
    float roughness = 1;
    std::set<std::string> lost; ///< The kinds of thing that it has besides.
};

/// Those materials of `file`, which came from `path`, that its MTL files define. A fault is only a warning.
std::map<std::string, ObjMaterial, std::less<>> read_materials(const ObjFile& file, const std::filesystem::path& path,
                                                               std::vector<std::string>& warnings);

} // namespace marionette::formats
